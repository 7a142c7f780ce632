#include "server/sim/ai/ai.h"

#include "server/sim/ai/aid.h"
#include "server/sim/ai/dodge.h"
#include "server/sim/ai/doorways.h"
#include "server/sim/ai/engage.h"
#include "server/sim/ai/follow.h"
#include "server/sim/ai/paths.h"
#include "server/sim/ai/regroup.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/steering.h"
#include "server/sim/ai/stride.h"
#include "server/sim/ai/stuck.h"
#include "server/sim/ai/traffic.h"
#include "server/sim/ai/walk.h"
#include "server/sim/ai/yield.h"
#include "server/sim/grenades.h"
#include "server/sim/orders/orders.h"

enum {
    SOLVES_A_TICK = 24,
    SPOTS_A_TICK = 2,
    RESTLESS_TICKS = 2 * TICKS_PER_SECOND, // then it puts up with a crowd that has no room to give
    FETCH_AHEAD = 6,
    FITS_THE_CACHE = 32, // bodies
};

#define ARRIVED_WITHIN 0.01f

static void stand(Sim *sim, int soldier) {
    sim->bodies[soldier].velocity = sim->bodies[soldier].heading = vec2(0, 0);
}

static __attribute__((noinline)) void settle(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    Neighbours near;
    movement_find_neighbours(sim, index, &near);
    soldier->jostled =
        movement_make_room(sim, index, &near) && ++soldier->jostled_ticks < RESTLESS_TICKS;
    soldier->jostled_ticks *= soldier->jostled;
    bool pinned = vec2_length(sim->bodies[index].velocity) < 0.1f * unit_of(sim, index)->speed;
    Vec2 spot;
    if (soldier->jostled && pinned && sim_is_turn(sim, index, 8) && sim->allowance.spots-- > 0 &&
        spots_find_near(sim, index, &spot)) {
        soldier->post = spot;
        walk_to(sim, index, MOTION_RETURN, spot);
    }
}

// What a soldier with a route wants to do this tick.
static Intent pursue_route(Sim *sim, int soldier, const Neighbours *near) {
    Walk *walk = &sim->soldiers[soldier].walk;
    spots_review_goal(sim, soldier, near);
    Intent intent = follow_route(sim, soldier);
    if (walk->has_route && traffic_must_wait(sim, soldier)) {
        return traffic_wait(sim, soldier);
    }
    stuck_watch(sim, soldier, near, &intent);
    bool is_shut_out = sim->map.has_doors && walk->has_route && !doorways_open_ahead(sim, soldier);
    return is_shut_out ? (Intent){0} : intent;
}

// `dodge` is NULL unless it is running from a grenade. This is apart from the tests that spare most
// soldiers the work, so that those have nothing to set up.
static __attribute__((noinline)) void steer(Sim *sim, int soldier, const Intent *dodge) {
    Walk *walk = &sim->soldiers[soldier].walk;
    bool yielding = soldier_is_yielding(sim, soldier);
    Neighbours near;
    movement_find_neighbours(sim, soldier, &near);
    Intent intent = dodge      ? *dodge
                    : yielding ? yield_step_aside(sim, soldier, &near)
                               : pursue_route(sim, soldier, &near);
    if (intent.pace == 0) {
        stand(sim, soldier);
        movement_make_room(sim, soldier, &near);
        return;
    }
    movement_step(sim, soldier, steering_velocity(sim, soldier, &intent, &near), &near);
    if (!yielding && walk->has_route && walk->motion != MOTION_DRIVEN &&
        vec2_within(sim->bodies[soldier].at, walk->goal, ARRIVED_WITHIN)) {
        walk_finish(sim, soldier);
    } else if (!dodge && !yielding) {
        stride_consider(sim, soldier, &intent, &near);
    }
}

// A settled soldier sleeps: it costs nothing and cannot jitter until something overlaps it.
static void move_soldier(Sim *sim, int index) {
    Soldier *soldier = &sim->soldiers[index];
    Intent dodge;
    bool dodging = (sim->grenades->explosives > 0 || soldier->dodge.is_running) &&
                   dodge_overrides(sim, index, &dodge);
    if (dodging || soldier_is_yielding(sim, index)) {
        walk_end_stride(&soldier->walk);
        steer(sim, index, dodging ? &dodge : NULL);
    } else if (!soldier->walk.has_route) {
        stand(sim, index);
        if (soldier->jostled) {
            settle(sim, index);
        }
    } else if (!stride_on(sim, index)) {
        steer(sim, index, NULL);
    }
}

// Squads and routes lie far apart in memory, and the processor cannot guess which part comes next.
// These have to be inlined, or the compiler takes them for functions that do nothing.
static inline __attribute__((always_inline)) void fetch_squad(const Sim *sim, int place) {
    const Squad *squad =
        sim->squads[sim->roll.squad_numbers[int_min(place, sim->roll.squad_count - 1)]];
    fetch_lines(squad, offsetof(Squad, tasks[1]) + 64);
}

static inline __attribute__((always_inline)) void fetch_surroundings(const Sim *sim, int soldier) {
    if (vec2_is_zero(sim->bodies[soldier].heading)) {
        return;
    }
    const Walk *walk = &sim->soldiers[soldier].walk;
    __builtin_prefetch(&squad_of(sim, soldier)->tasks[0].quarry);
    if (sim->age <= walk->stride.last) {
        return;
    }
    const Tilemap *map = &sim->map;
    Vec2 at = vec2_scale(sim->bodies[soldier].at, map->tiles_per_unit);
    for (int row = int_max((int)at.y - 1, 0); row <= int_min((int)at.y + 2, map->height); row++) {
        __builtin_prefetch(&map->clutter[row * (map->width + 1) + (int)at.x]);
    }
    const Route *route = &sim->routes[soldier];
    __builtin_prefetch(route);
    __builtin_prefetch(&route->points[walk->leg + 1]);
    __builtin_prefetch(&route->points[int_min(walk->leg + 5, MAX_WAYPOINTS - 1)]);
}

static void step_team(Sim *sim, int team) {
    EACH_SOLDIER (sim, soldier) {
        if (sim->bodies[soldier].team != team) {
            continue;
        }
        if (soldier + FETCH_AHEAD < sim->roll.body_top && sim->roll.body_top > FITS_THE_CACHE) {
            fetch_surroundings(sim, soldier + FETCH_AHEAD);
        }
        if (body_is_alive(sim, soldier)) {
            yield_resume_if_over(sim, soldier);
            if (soldier_is_stunned(sim, soldier)) {
                stand(sim, soldier);
                continue;
            }
            Vec2 before = sim->bodies[soldier].at;
            engage(sim, soldier);
            move_soldier(sim, soldier);
            if (sim->grenades->explosives > 0) {
                dodge_keep_out(sim, soldier, before);
            }
        } else if (sim->bodies[soldier].kind != KIND_NONE) {
            aid_call(sim, soldier);
        }
    }
}

void ai_step(Sim *sim) {
    for (int i = 0; i < sim->roll.squad_count; i++) {
        fetch_squad(sim, i + FETCH_AHEAD);
        orders_step(sim, sim->roll.squad_numbers[i]);
        regroup_step(sim, sim->roll.squad_numbers[i]);
    }
    paths_serve(sim);
    sim->allowance.solves = SOLVES_A_TICK;
    sim->allowance.spots = SPOTS_A_TICK;
    // Who moves first has an edge in a close fight, so a coin is tossed for it.
    Rng luck = sim_luck(sim, NOBODY);
    bool is_reversed = rng_chance(&luck, 0.5f);
    for (int i = 0; i < MAX_SIDES; i++) {
        int team = is_reversed ? MAX_SIDES - 1 - i : i;
        if (sim->roll.teams >> team & 1) {
            step_team(sim, team);
        }
    }
}
