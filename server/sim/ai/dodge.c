#include "server/sim/ai/dodge.h"

#include "server/sim/grenades.h"
#include "server/sim/state.h"

// Past a blast's radius. Those just outside it move off too, to leave room for those within.
#define RUNS_WITHIN 0.5f
#define STOPS_WITHIN 0.7f
#define RUNS_TO 1.0f
#define LOOKS_AHEAD 0.7f
#define A_STEP 0.2f
#define A_HAIR 0.02f
#define A_HOLE 1.0f // from its middle

enum {
    NOTICING_TICKS = TICKS_PER_SECOND / 2, // after an enemy's has landed
    STRIDES = 5,
};

// A wall or a door with a charge on it may be gone before the blast.
static bool passes_a_charge(const Sim *sim, Vec2 blast, Vec2 at) {
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *charge = &sim->grenades->all[i];
        if (charge->is_live && charge->is_armed &&
            segment_within(blast, at, charge->from, A_HOLE)) {
            return true;
        }
    }
    return false;
}

// Whether the point can be seen from the blast, or one that far to either side of it can.
static bool is_in_sight(const Sim *sim, Vec2 blast, Vec2 at, float leeway) {
    Vec2 aside = vec2_scale(vec2_right(vec2_direction(blast, at)), leeway);
    return raycast_clear(&sim->ground->map, blast, at) ||
           raycast_clear(&sim->ground->map, blast, vec2_add(at, aside)) ||
           raycast_clear(&sim->ground->map, blast, vec2_sub(at, aside)) ||
           passes_a_charge(sim, blast, at);
}

bool dodge_is_exposed(const Sim *sim, Vec2 blast, Vec2 at) {
    return is_in_sight(sim, blast, at, A_HAIR);
}

static bool would_catch(const Sim *sim, const Grenade *grenade, Vec2 at) {
    const Gear *gear = &sim->armoury.gear[grenade->gear];
    return gear->kind == GEAR_EXPLOSIVE && vec2_within(grenade->to, at, gear->radius + A_HAIR) &&
           dodge_is_exposed(sim, grenade->to, at);
}

void dodge_keep_out(Sim *sim, int soldier, Vec2 before) {
    Body *body = &sim->bodies[soldier];
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *grenade = &sim->grenades->all[i];
        if (grenade->is_live && grenade->team == body->team &&
            would_catch(sim, grenade, body->at) && !would_catch(sim, grenade, before)) {
            body->at = before;
            body->velocity = vec2(0, 0);
        }
    }
}

// How deep a point lies in the worst danger that the soldier knows of; zero if in none. Cover
// counts only if it holds for a step to either side.
static float peril_at(const Sim *sim, int soldier, Vec2 at, float margin) {
    float worst = 0;
    for (int i = 0; i < sim->grenades->top; i++) {
        const Grenade *grenade = &sim->grenades->all[i];
        const Gear *gear = &sim->armoury.gear[grenade->gear];
        float depth = gear->radius + margin - vec2_distance(grenade->to, at);
        bool is_known = grenade->team == sim->bodies[soldier].team ||
                        sim->age >= grenade->lands + NOTICING_TICKS;
        if (grenade->is_live && gear->kind == GEAR_EXPLOSIVE && is_known && depth > worst &&
            is_in_sight(sim, grenade->to, at, A_STEP)) {
            worst = depth;
        }
    }
    return worst;
}

static Vec2 find_refuge(const Sim *sim, int soldier) {
    Vec2 at = sim->bodies[soldier].at;
    Vec2 best = at;
    float least = 10 * peril_at(sim, soldier, at, RUNS_TO);
    for (int i = 0; i < 16 * STRIDES; i++) {
        int strides = 1 + i / 16;
        float distance = 0.7f * (float)strides;
        Vec2 place = vec2_along(at, vec2_compass(i), distance);
        float cost = distance < least ? distance + 10 * peril_at(sim, soldier, place, RUNS_TO) +
                                            peril_at(sim, soldier, vec2_lerp(at, place, 0.5f), 0)
                                      : INFINITY;
        if (cost < least && walk_is_clear(nav_of(sim, soldier), at, place)) {
            least = cost;
            best = place;
        }
    }
    return best;
}

static void go_back(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    soldier->dodge.is_running = false;
    if (soldier->walk.motion == MOTION_REST) {
        walk_to(sim, index, MOTION_RETURN, soldier->post);
    }
}

bool dodge_overrides(Sim *sim, int soldier, Intent *intent) {
    Dodge *dodge = &sim->soldiers[soldier].dodge;
    const Body *body = &sim->bodies[soldier];
    if (peril_at(sim, soldier, body->at, dodge->is_running ? RUNS_TO : RUNS_WITHIN) > 0) {
        if (!dodge->is_running || sim_is_turn(sim, soldier, 8)) {
            *dodge = (Dodge){true, find_refuge(sim, soldier)};
        }
        *intent = (Intent){dodge->to, 1, true};
        return true;
    }
    if (dodge->is_running) {
        go_back(sim, soldier);
    }
    const Walk *walk = &sim->soldiers[soldier].walk;
    Vec2 ahead = walk->has_route ? sim->routes[soldier].points[walk->leg].at : body->at;
    ahead = vec2_add(body->at, vec2_limit(vec2_sub(ahead, body->at), LOOKS_AHEAD));
    *intent = (Intent){0};
    return walk->has_route &&
           (peril_at(sim, soldier, ahead, STOPS_WITHIN) > 0 ||
            peril_at(sim, soldier, vec2_along(body->at, body->heading, LOOKS_AHEAD), RUNS_WITHIN) >
                0);
}
