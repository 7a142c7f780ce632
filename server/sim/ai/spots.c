#include "server/sim/ai/spots.h"

#include "server/sim/ai/walk.h"

// Between the centres of two who stand, in radii. The first leaves room to slip between them.
#define ROOMY 3.85f
#define TIGHT 2.4f
#define MOUTH_DEPTH 0.8f
#define LEANING 0.01f       // too little to decide anything but a tie
#define GOALS_HEEDED 2.0f   // a walker this near its goal has as good as taken it
#define FLOODED_AREA 100.0f // looked through place by place; a crowd that fills it is waded out of
#define CHOOSY_WALK 3.5f    // within this walk of the centre, only a good place will do

enum {
    WADING_STEPS = 256,
    DARTS = 48,
};

bool spots_blocks_passage(const Nav *nav, Vec2 at) {
    bool blocks = nav_space_at(nav, at) == SPACE_SINGLE;
    for (int side = 0; side < 8 && !blocks; side++) {
        Vec2 probe =
            vec2_along(at, vec2_compass(4 * side), side < 4 ? MOUTH_DEPTH : MOUTH_DEPTH / 2);
        blocks = nav_space_at(nav, probe) == SPACE_SINGLE;
    }
    return blocks;
}

static bool is_leaving(const Sim *sim, const Spots *spots, int soldier) {
    if (sim->soldiers[soldier].squad != spots->squad) {
        return false;
    }
    Party party = party_of(sim->squads[spots->squad], spots->leaving);
    for (int i = 0; i < party.count; i++) {
        if (party.soldiers[i] == soldier) {
            return true;
        }
    }
    return false;
}

static bool takes_place(const Sim *sim, const Spots *spots, int soldier, Circle place) {
    const Walk *walk = &sim->soldiers[soldier].walk;
    // Newcomers to the map must not appear on top of passers-by either.
    bool stays = spots->squad == NOBODY || walk->motion == MOTION_REST;
    return body_is_alive(sim, soldier) && (stays || spots->heeds_goals) &&
           vec2_within(stays ? sim->bodies[soldier].at : walk->goal, place.at,
                       place.radius + sim->bodies[soldier].radius - spots->nav->radius) &&
           !is_leaving(sim, spots, soldier);
}

static bool is_vacant(const Sim *sim, const Spots *spots, Vec2 at, float radii) {
    float radius = spots->nav->radius;
    float apart = radii * sim->navs[0].radius + 2 * (radius - sim->navs[0].radius);
    float farthest = apart + sim->ground->largest_body - radius;
    for (int i = 0; i < spots->count; i++) {
        if (vec2_within(spots->taken[i].at, at, apart + spots->taken[i].radius - radius)) {
            return false;
        }
    }
    Nearby near =
        pointgrid_near(&sim->grids.soldiers, at, spots->heeds_goals ? GOALS_HEEDED : farthest);
    for (int i; nearby_next(&near, &i);) {
        if (takes_place(sim, spots, i, (Circle){at, apart})) {
            return false;
        }
    }
    for (int i = sim->grids.newcomer_count - 1; i >= 0; i--) {
        if (vec2_within(sim->bodies[sim->grids.newcomers[i]].at, at, farthest) &&
            takes_place(sim, spots, sim->grids.newcomers[i], (Circle){at, apart})) {
            return false;
        }
    }
    float touching = spots->nav->radius + sim->rules.target_radius;
    near = pointgrid_near(&sim->grids.targets, at, touching);
    for (int i; nearby_next(&near, &i);) {
        if (body_is_alive(sim, i) && vec2_within(sim->bodies[i].at, at, touching - 0.01f)) {
            return false;
        }
    }
    return true;
}

// Only someone who was sent to exactly that place rests in a doorway.
static bool is_good(const Sim *sim, const Spots *spots, Vec2 at) {
    bool ordered = vec2_within(at, spots->centre, 0.01f);
    bool in_file = nav_space_at(spots->nav, spots->centre) == SPACE_SINGLE;
    return is_vacant(sim, spots, at, ordered ? TIGHT : ROOMY) &&
           (ordered || in_file || !spots_blocks_passage(spots->nav, at)) &&
           nav_fits(spots->nav, at) && walk_is_clear(spots->nav, spots->centre, at);
}

static bool find_nearest_free(Sim *sim, const Spots *spots, Vec2 *spot) {
    int best_merit = 0;
    Vec2 at;
    float walk;
    Flood *flood = &sim->allowance.flood;
    float places = spots->stays_near ? 0 : FLOODED_AREA / (spots->nav->step * spots->nav->step);
    flood_begin(flood, spots->nav, spots->centre);
    while (flood_next(flood, &at, &walk) &&
           (walk <= CHOOSY_WALK || (best_merit == 0 && (float)flood->next < places))) {
        if (!is_vacant(sim, spots, at, TIGHT)) {
            continue;
        }
        if (is_good(sim, spots, at)) {
            *spot = at;
            return true;
        }
        int merit =
            1 + is_vacant(sim, spots, at, ROOMY) + 2 * !spots_blocks_passage(spots->nav, at);
        *spot = merit > best_merit ? at : *spot;
        best_merit = int_max(merit, best_merit);
    }
    return best_merit > 0;
}

// In two statements, since compilers differ on the order of a call's arguments.
static Vec2 random_point(Rng *rng, Vec2 low, Vec2 high) {
    float x = rng_between(rng, low.x, high.x);
    return vec2(x, rng_between(rng, low.y, high.y));
}

// The roomiest place that has been tried.
typedef struct StandingRoom {
    Vec2 at;
    float radii;
} StandingRoom;

static void try_for_room(const Sim *sim, const Spots *spots, Vec2 at, StandingRoom *best) {
    while (best->radii < TIGHT && is_vacant(sim, spots, at, best->radii + TIGHT / 8)) {
        *best = (StandingRoom){at, best->radii + TIGHT / 8};
    }
}

// Goes straight on from the centre, turning at random at walls, until it is out of the crowd.
static void wade_out(const Sim *sim, const Spots *spots, Rng *luck, StandingRoom *best) {
    Vec2 at = spots->centre;
    Vec2 stride = vec2(0, 0);
    for (int i = 0; i < WADING_STEPS && best->radii < TIGHT; i++) {
        Vec2 next = collide_slide(&sim->map, at, stride, spots->nav->radius);
        next = nav_can_walk(spots->nav, at, next) ? next : at;
        if (vec2_distance(at, next) <= vec2_length(stride) / 2) {
            stride = vec2_unit(random_point(luck, vec2(-1, -1), vec2(1, 1)));
            stride = vec2_scale(stride, rng_between(luck, 1, TIGHT) * spots->nav->radius);
        }
        at = next;
        try_for_room(sim, spots, at, best);
    }
}

// Tries places anywhere that can be walked to.
static void throw_darts(const Sim *sim, const Spots *spots, Rng *luck, StandingRoom *best) {
    const Nav *nav = spots->nav;
    Vec2 extent = tilemap_extent(&sim->map);
    Node centre;
    for (int i = 0, region = nav_find_node(nav, spots->centre, &centre) ? nav_region(nav, centre)
                                                                        : NO_REGION;
         i < DARTS && region != NO_REGION && best->radii < TIGHT; i++) {
        Vec2 at = random_point(luck, vec2(0, 0), extent);
        Node node = nav_node_at(nav, at);
        if (nav_region(nav, node) == region && is_vacant(sim, spots, at, best->radii + TIGHT / 8) &&
            nav_can_walk(nav, nav_node_position(nav, node), at)) {
            try_for_room(sim, spots, at, best);
        }
    }
}

static Vec2 beyond_the_crowd(Sim *sim, const Spots *spots, bool is_packed) {
    Rng luck =
        sim_luck(sim, sim->roll.soldier_count + spots->count + spots->squad * MAX_SQUAD_SOLDIERS);
    StandingRoom best = {spots->centre, 0};
    if (!is_packed) {
        wade_out(sim, spots, &luck, &best);
    }
    if (best.radii < TIGHT && spots->may_drift) {
        Vec2 waded = best.at;
        throw_darts(sim, spots, &luck, &best);
        sim->allowance.packed_until = vec2_within(waded, best.at, FLOODED_AREA / 10)
                                          ? sim->allowance.packed_until
                                          : sim->age + 1;
    }
    return best.at;
}

// The lattice may be a whole unit apart, so places between its nodes are tried first.
static bool find_in_rings(const Sim *sim, const Spots *spots, Vec2 wanted, Vec2 *spot) {
    float spacing = 1.04f * ROOMY * spots->nav->radius;
    float best = INFINITY;
    for (int i = 0; i < 32; i++) {
        Vec2 at = vec2_along(spots->centre, vec2_compass(i), i < 16 ? spacing : 1.9f * spacing);
        float cost =
            vec2_distance(at, wanted) - LEANING * vec2_dot(vec2_compass(i), spots->leaning);
        if (cost < best && is_good(sim, spots, at)) {
            best = cost;
            *spot = at;
        }
    }
    return best < INFINITY;
}

Vec2 spots_take(Sim *sim, Spots *spots, Vec2 wanted) {
    Vec2 spot = wanted;
    bool is_packed = spots->may_drift && sim->age < sim->allowance.packed_until;
    if (!is_good(sim, spots, wanted) && (is_packed || (!find_in_rings(sim, spots, wanted, &spot) &&
                                                       !find_nearest_free(sim, spots, &spot)))) {
        spot = spots->stays_near ? wanted : beyond_the_crowd(sim, spots, is_packed);
        spots->centre = spots->may_drift ? spot : spots->centre;
    }
    spots->taken[spots->count++] = (Circle){spot, spots->nav->radius};
    return spot;
}

bool spots_is_vacant(const Sim *sim, const Spots *spots, Vec2 at) {
    return is_vacant(sim, spots, at, TIGHT);
}

Vec2 spots_take_on_route(Sim *sim, Spots *spots, Vec2 wanted) {
    if (!is_vacant(sim, spots, wanted, TIGHT)) {
        return spots_take(sim, spots, wanted);
    }
    spots->taken[spots->count++] = (Circle){wanted, spots->nav->radius};
    return wanted;
}

// The places that its squadmates are walking to are spoken for.
static Spots spots_for_one(const Sim *sim, int soldier, Vec2 centre) {
    const Squad *squad = squad_of(sim, soldier);
    Spots spots = {nav_for_place(sim, soldier, centre), .centre = centre,
                   .squad = sim->soldiers[soldier].squad};
    for (int i = 0; i < squad->count; i++) {
        const Walk *walk = &sim->soldiers[squad->soldiers[i]].walk;
        if (squad->soldiers[i] == soldier) {
            spots.leaving = 1u << i;
        } else if (walk->motion != MOTION_REST) {
            spots.taken[spots.count++] =
                (Circle){walk->goal, sim->bodies[squad->soldiers[i]].radius};
        }
    }
    spots.heeds_goals = true;
    int foe = sim->soldiers[soldier].weapon.foe;
    spots.leaning = foe == NOBODY ? vec2(0, 0) : vec2_direction(sim->bodies[foe].at, centre);
    return spots;
}

bool spots_find_near(Sim *sim, int soldier, Vec2 *spot) {
    Spots spots = spots_for_one(sim, soldier, sim->bodies[soldier].at);
    spots.stays_near = true;
    *spot = spots_take(sim, &spots, spots.centre);
    return spots_is_vacant(sim, &(Spots){nav_of(sim, soldier), .squad = NOBODY}, *spot);
}

// Of two who are bound for one place, it belongs to the nearer.
static bool has_better_claim(const Sim *sim, int soldier, const Neighbour *other) {
    const Walk *theirs = &sim->soldiers[other->soldier].walk;
    Vec2 goal = sim->soldiers[soldier].walk.goal;
    if (theirs->motion == MOTION_REST) {
        return vec2_within(other->at, goal, other->touching) &&
               !soldier_is_yielding(sim, other->soldier);
    }
    const Task *task = task_of(sim, soldier);
    return vec2_within(theirs->goal, goal, other->touching) &&
           vec2_within(other->at, goal, GOALS_HEEDED) &&
           vec2_distance(other->at, theirs->goal) < vec2_distance(sim->bodies[soldier].at, goal) &&
           !(task && task->quarry != NOBODY);
}

void spots_review_goal(Sim *sim, int soldier, const Neighbours *near) {
    float farthest_rival = GOALS_HEEDED + NEIGHBOUR_RANGE + 2 * sim->bodies[soldier].radius;
    Walk *walk = &sim->soldiers[soldier].walk;
    if (walk->motion == MOTION_DRIVEN || sim->age < walk->may_replan ||
        !vec2_within(sim->bodies[soldier].at, walk->goal, farthest_rival)) {
        return;
    }
    for (const Neighbour *other = near->all; other < near->all + near->count; other++) {
        if (other->soldier != NOBODY && has_better_claim(sim, soldier, other)) {
            // One who has stalled looks from its own side, not to push through a settled crowd.
            Vec2 from =
                vec2_lerp(sim->bodies[soldier].at, walk->goal, walk->headway.stalls > 0 ? 0.4f : 1);
            from = nav_fits(nav_of(sim, soldier), from) &&
                           !spots_blocks_passage(nav_of(sim, soldier), from)
                       ? from
                       : walk->goal;
            walk_delay_replanning(sim, walk, TICKS_PER_SECOND / 4);
            Spots spots = spots_for_one(sim, soldier, from);
            walk_redirect(sim, soldier, spots_take(sim, &spots, walk->goal));
            return;
        }
    }
}
