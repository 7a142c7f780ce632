#include "server/sim/ai/positions.h"

#include "common/map/raycast.h"
#include "server/sim/ai/foes.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/walk.h"

enum {
    MAX_FRIENDS = 96,
    MAX_WALK_CANDIDATES = 96
};

// Wider than the trigger needs, so that a target's drifting does not close the lane again.
#define SOLVER_MARGIN 0.12f
#define STANDING_GAP 0.2f
#define NEARLY_THERE 6.0f

// What a place is worth. Walking a unit costs 1.
#define PER_ENEMY_COVERED 0.6f
#define PER_LANE_CROSSED 1.5f
#define PER_UNIT_OFF_BEST_RANGE 0.1f
#define BEST_RANGE 0.65f // a share of the rifle's
#define FOR_COVER 1.5f
#define COVER_LEASH 2.5f
#define PER_TIGHT_LANE 1.2f
#define KNOCKED_ASIDE 0.6f
#define FOR_BLOCKING_A_PASSAGE 3.0f

// Where a friend stands or is going to, and the lane that it has there.
typedef struct FriendsSpot {
    Vec2 at;
    bool has_lane;
    float radius;
    Lane lane;
} FriendsSpot;

typedef struct Solver {
    Sim *sim;
    int soldier;
    const Nav *nav;
    const Gear *weapon;
    Vec2 at, post;
    float leash;
    Foes foes;
    bool needs_cover;
    float most_for_cover; // that any place within its leash could earn
    int needed;           // it must be able to attack one of the first this many foes
    int claim_count;
    FriendsSpot claims[MAX_FRIENDS];

    float best_score;
    Vec2 best, via; // `via` is the same as `best` for a direct walk
    int best_foe;
} Solver;

static FriendsSpot claim_of(const Sim *sim, int index) {
    const Soldier *soldier = &sim->soldiers[index];
    bool shifting = soldier->walk.motion == MOTION_SHIFT;
    bool marching = soldier->walk.motion == MOTION_MARCH;
    FriendsSpot claim = {.at = shifting || marching ? soldier->walk.goal : sim->bodies[index].at,
                         .radius = sim->bodies[index].radius};
    claim.has_lane = !marching && has_gun(sim, index) && body_is_alive(sim, soldier->weapon.foe) &&
                     (shifting || soldier->weapon.holding == HOLD_NONE);
    if (claim.has_lane) {
        claim.lane =
            lane_make(weapon_of(sim, index), claim.at, sim->bodies[soldier->weapon.foe].at);
    }
    return claim;
}

// A friend on the march will be gone in a moment, and claims only a place that it has nearly
// reached.
static bool is_passing_through(const Sim *sim, int index) {
    const Walk *walk = &sim->soldiers[index].walk;
    const Task *task = task_of(sim, index);
    bool arriving = walk->motion == MOTION_MARCH && walk->has_route && walk->left < NEARLY_THERE &&
                    task && task->quarry == NOBODY;
    return walk->motion >= MOTION_MARCH && !arriving;
}

// In a crowd too large to list, the search is drawn in, and the trigger's own test still guards
// those who were left out.
static bool gather_claims(Solver *solver, float reach) {
    const Sim *sim = solver->sim;
    solver->claim_count = 0;
    Nearby near = pointgrid_near(&sim->grids.soldiers, solver->at, reach);
    for (int i; nearby_next(&near, &i);) {
        if (i == solver->soldier || !body_is_alive(sim, i) || is_passing_through(sim, i) ||
            !side_spares(sim, sim->bodies[solver->soldier].team, sim->bodies[i].team)) {
            continue;
        }
        if (solver->claim_count == MAX_FRIENDS) {
            return false;
        }
        solver->claims[solver->claim_count++] = claim_of(sim, i);
    }
    return true;
}

static bool is_unclaimed(const Solver *solver, Vec2 place) {
    for (const FriendsSpot *claim = solver->claims; claim < solver->claims + solver->claim_count;
         claim++) {
        if (vec2_within(claim->at, place, claim->radius + solver->nav->radius + STANDING_GAP) ||
            (claim->has_lane &&
             lane_passes(&claim->lane, place, solver->nav->radius + SOLVER_MARGIN))) {
            return false;
        }
    }
    return true;
}

static bool has_lane(const Solver *solver, Vec2 place, int foe, float margin) {
    if (!vec2_within(place, solver->sim->bodies[foe].at, solver->weapon->range - margin)) {
        return false;
    }
    Lane lane = lane_make(solver->weapon, place, solver->sim->bodies[foe].at);
    for (int i = 0; i < solver->claim_count; i++) {
        if (lane_passes(&lane, solver->claims[i].at, solver->claims[i].radius + margin)) {
            return false;
        }
    }
    return lane_check_ground(solver->sim, &lane) == HOLD_NONE;
}

static float crossing_cost(const Solver *solver, Vec2 from, Vec2 to) {
    float width = solver->nav->radius + SOLVER_MARGIN;
    float cost = 0;
    for (const FriendsSpot *claim = solver->claims; claim < solver->claims + solver->claim_count;
         claim++) {
        if (claim->has_lane &&
            segments_within(claim->lane.from, claim->lane.end, from, to, width)) {
            cost += PER_LANE_CROSSED;
        }
    }
    return cost;
}

// Whether a body would block the lane once a blow has knocked the enemy aside.
static bool is_tight(const Lane *lane, Vec2 body, float radius) {
    float share = vec2_distance(lane->from, body) / vec2_distance(lane->from, lane->end);
    return share < 0.75f && lane_passes(lane, body, radius + share * KNOCKED_ASIDE + SOLVER_MARGIN);
}

static float tightness_cost(const Solver *solver, Vec2 place, int foe) {
    Lane lane = lane_make(solver->weapon, place, solver->sim->bodies[foe].at);
    float cost = 0;
    for (const FriendsSpot *claim = solver->claims; claim < solver->claims + solver->claim_count;
         claim++) {
        if (is_tight(&lane, claim->at, claim->radius) ||
            (claim->has_lane && is_tight(&claim->lane, place, solver->nav->radius))) {
            cost += PER_TIGHT_LANE;
        }
    }
    return cost;
}

static void keep_if_best(Solver *solver, float score, Vec2 place, Vec2 via, int foe) {
    if (score > solver->best_score) {
        solver->best_score = score;
        solver->best = place;
        solver->via = via;
        solver->best_foe = foe;
    }
}

static bool is_covered(const Sim *sim, Vec2 place, int foe) {
    return body_is_soldier(sim, foe) &&
           lane_has_cover(sim, place, vec2_direction(sim->bodies[foe].at, place));
}

static float ground_score(const Solver *solver, Vec2 place, int foe) {
    const Sim *sim = solver->sim;
    Vec2 enemy = sim->bodies[foe].at;
    float off_range = fabsf(vec2_distance(place, enemy) - BEST_RANGE * solver->weapon->range);
    return (is_covered(sim, place, foe) ? FOR_COVER : 0) - PER_UNIT_OFF_BEST_RANGE * off_range -
           (spots_blocks_passage(solver->nav, place) ? FOR_BLOCKING_A_PASSAGE : 0);
}

static bool could_be_best(const Solver *solver, int foes, float walk) {
    return PER_ENEMY_COVERED * (float)foes + solver->most_for_cover - walk > solver->best_score;
}

// A bit for each. None, unless one of them is a foe that it needs.
static unsigned foes_in_range(const Solver *solver, Vec2 place) {
    unsigned foes = 0;
    for (int i = 0; i < solver->foes.count && (foes || i < solver->needed); i++) {
        foes |= (unsigned)vec2_within(place, solver->sim->bodies[solver->foes.bodies[i]].at,
                                      solver->weapon->range - SOLVER_MARGIN)
                << i;
    }
    return foes;
}

// The tests come in order of cost, and each may show that the place cannot be the best.
static void score_for_gun(Solver *solver, Vec2 place, float walk, bool is_one_step) {
    unsigned left = could_be_best(solver, solver->foes.count, walk) &&
                            vec2_within(place, solver->post, solver->leash)
                        ? foes_in_range(solver, place)
                        : 0;
    int count = __builtin_popcount(left);
    if (!left || !could_be_best(solver, count, walk) ||
        (solver->needs_cover && !is_covered(solver->sim, place, solver->foes.bodies[0])) ||
        !is_unclaimed(solver, place)) {
        return;
    }
    int first = NOBODY;
    float score = -walk;
    for (; left && (first != NOBODY || __builtin_ctz(left) < solver->needed); left &= left - 1) {
        int foe = solver->foes.bodies[__builtin_ctz(left)];
        if (has_lane(solver, place, foe, SOLVER_MARGIN)) {
            first = first == NOBODY ? foe : first;
            score += PER_ENEMY_COVERED;
        } else if (!could_be_best(solver, --count, walk)) {
            return;
        }
    }
    if (first != NOBODY && nav_fits(solver->nav, place) &&
        (!is_one_step ||
         collide_sweep_clear(&solver->sim->map, solver->at, place, solver->nav->radius))) {
        float ground = ground_score(solver, place, first);
        if (score + ground > solver->best_score) {
            score += ground - crossing_cost(solver, solver->at, place) -
                     tightness_cost(solver, place, first);
            keep_if_best(solver, score, place, place, first);
        }
    }
}

// Rings of places a straight step away, and then the lattice, for those round a corner.
static void sample_for_gun(Solver *solver) {
    static const float RINGS[] = {0.45f, 0.9f, 1.5f, 2.2f};
    Sim *sim = solver->sim;
    solver->most_for_cover =
        lane_finds_no_cover(sim, (Circle){solver->post, solver->leash}) ? 0 : FOR_COVER;
    for (int i = 0; i < 16 * COUNT_OF(RINGS); i++) {
        score_for_gun(solver, vec2_along(solver->at, vec2_compass(i), RINGS[i / 16]), RINGS[i / 16],
                      true);
    }
    int stride = int_max(1, (int)(0.6f / solver->nav->step));
    Vec2 place;
    float walk;
    flood_begin(&sim->allowance.flood, solver->nav, solver->at);
    for (int tried = 0;
         tried < MAX_WALK_CANDIDATES &&
         flood_next_of(&sim->allowance.flood, stride, &place, &walk) &&
         walk <= 1.5f * solver->leash && could_be_best(solver, solver->foes.count, 0.8f * walk);
         tried++) {
        score_for_gun(solver, place, float_max(0.8f * walk, vec2_distance(solver->at, place)),
                      false);
    }
}

// A blade goes straight in, or out to a flank first if that keeps it out of the rifles' lanes.
static void score_for_blade(Solver *solver, Vec2 place, int foe) {
    const Sim *sim = solver->sim;
    Vec2 forward = vec2_direction(solver->at, place);
    for (int flank = -3; flank <= 3; flank++) {
        Vec2 via = flank ? vec2_along(solver->at, vec2_right(forward), (float)flank) : place;
        float score = -vec2_distance(solver->at, via) - vec2_distance(via, place);
        if (score > solver->best_score && walk_is_clear(solver->nav, solver->at, via) &&
            collide_sweep_clear(&sim->map, via, place, solver->nav->radius)) {
            score -= 2 * (crossing_cost(solver, solver->at, via) +
                          (flank ? crossing_cost(solver, via, place) : 0));
            keep_if_best(solver, score, place, via, foe);
        }
    }
}

static void sample_for_blade(Solver *solver) {
    const Sim *sim = solver->sim;
    for (int i = 0; i < 16 * solver->needed; i++) {
        int foe = solver->foes.bodies[i / 16];
        const Body *enemy = &sim->bodies[foe];
        float distance = enemy->radius + solver->nav->radius + 0.55f * solver->weapon->range;
        Vec2 place = vec2_along(enemy->at, vec2_compass(i), distance);
        if (vec2_within(place, solver->post, solver->leash) && nav_fits(solver->nav, place) &&
            raycast_clear(&sim->map, place, enemy->at) && is_unclaimed(solver, place)) {
            score_for_blade(solver, place, foe);
        }
    }
}

static bool is_good_where_it_is(const Solver *solver) {
    for (int i = 0; i < solver->needed; i++) {
        if (has_lane(solver, solver->at, solver->foes.bodies[i], 0)) {
            return true;
        }
    }
    return false;
}

static void set_off(const Solver *solver) {
    Sim *sim = solver->sim;
    sim->soldiers[solver->soldier].weapon.foe = solver->best_foe;
    walk_to(sim, solver->soldier, MOTION_SHIFT, solver->best);
    if (!vec2_within(solver->via, solver->best, 0)) {
        route_straight(&sim->routes[solver->soldier], solver->at, solver->via);
        route_extend(&sim->routes[solver->soldier], solver->best);
        walk_forget_headway(&sim->soldiers[solver->soldier].walk);
        walk_take_route(sim, solver->soldier);
    }
}

static void gather_all_claims(Solver *solver) {
    float reach = 2 * fighting_range(solver->sim, solver->soldier);
    while (!gather_claims(solver, reach) && reach > 1) {
        reach *= 0.7f;
    }
}

void positions_take_cover(Sim *sim, int soldier) {
    int foe = sim->soldiers[soldier].weapon.foe;
    float leash = float_min(COVER_LEASH, sim->rules.engage_leash);
    if (lane_finds_no_cover(sim, (Circle){sim->soldiers[soldier].post, leash}) ||
        is_covered(sim, sim->bodies[soldier].at, foe)) {
        return;
    }
    Solver solver = {sim,
                     soldier,
                     nav_of(sim, soldier),
                     weapon_of(sim, soldier),
                     sim->bodies[soldier].at,
                     sim->soldiers[soldier].post,
                     leash,
                     .foes = {1, {foe}},
                     .needs_cover = true,
                     .needed = 1,
                     .best_score = -INFINITY};
    gather_all_claims(&solver);
    sample_for_gun(&solver);
    if (solver.best_score > -INFINITY) {
        set_off(&solver);
    }
}

bool positions_solve(Sim *sim, int soldier, int foe, bool only_that_foe) {
    Solver solver = {.sim = sim,
                     .soldier = soldier,
                     .nav = nav_of(sim, soldier),
                     .weapon = weapon_of(sim, soldier),
                     .at = sim->bodies[soldier].at,
                     .post = only_that_foe ? sim->bodies[soldier].at : sim->soldiers[soldier].post,
                     .leash =
                         only_that_foe
                             ? float_max(fighting_range(sim, soldier), sim->rules.weapon_range) + 1
                             : sim->rules.engage_leash,
                     .foes = foes_of(sim, soldier, true),
                     .best_score = -INFINITY,
                     .best_foe = foe};
    solver.needed = only_that_foe ? 1 : solver.foes.count; // a quarry always comes first
    gather_all_claims(&solver);
    if (!has_gun(sim, soldier)) {
        sample_for_blade(&solver);
    } else if (is_good_where_it_is(&solver)) {
        return true;
    } else {
        sample_for_gun(&solver);
    }
    if (solver.best_score > -INFINITY) {
        set_off(&solver);
    }
    return solver.best_score > -INFINITY;
}
