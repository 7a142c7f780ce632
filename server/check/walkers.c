#include "server/check/walkers.h"

#include "common/base/text.h"
#include "server/walkability/routes.h"

enum {
    STALL_TICKS = 3 * TICKS_PER_SECOND / 2,
    STALLS_TO_BE_STUCK = 3,
    PACING_TICKS =
        30 * TICKS_PER_SECOND, // a trip may last this, and so much a unit of its maps' sides
    TICKS_A_UNIT = 4 * TICKS_PER_SECOND,
};

#define PROGRESS 0.3f
#define ARRIVED_WITHIN 0.3f
#define BESIDE 1.2f

typedef struct Walker {
    Goal goal;
    bool has_goal, needs_order;
    Goal anchor; // where it last made progress
    int idle_ticks, stalls, ticks_left;
} Walker;

typedef struct Walking {
    const WalkDesc *desc;
    WalkResult *result;
    Sandbox sandbox;
    Itinerary itinerary;
    Rng rng;
    int longest_trip; // in ticks
} Walking;

static Goal place_of(const World *world, int squad) {
    int map = world_map_of(world, squad);
    BodyReport body;
    sim_report_soldier(world_sim(world, map), squad, 0, &body);
    return (Goal){map, body.at};
}

static void give(World *world, int squad, OrderKind kind, Vec2 point) {
    world_apply(world, &(Input){INPUT_ORDER, (uint32_t)squad, .order = {kind, .vector = point}});
}

static void start_trip(Walking *walking, Walker *walker, Goal here) {
    *walker = (Walker){.needs_order = true, .anchor = here, .ticks_left = walking->longest_trip};
    walker->has_goal = itinerary_choose(&walking->itinerary, &walking->rng, here, &walker->goal);
}

// Returns whether it is stuck.
static bool watch(Walking *walking, Walker *walker, Goal here) {
    walker->needs_order |=
        here.map != walker->anchor.map || !vec2_within(here.at, walker->anchor.at, 1);
    if (here.map != walker->anchor.map || !vec2_within(here.at, walker->anchor.at, PROGRESS)) {
        walking->result->crossings += here.map != walker->anchor.map;
        walker->anchor = here;
        walker->idle_ticks = 0;
    }
    bool is_late = --walker->ticks_left < 0;
    if (++walker->idle_ticks < STALL_TICKS && !is_late) {
        return false;
    }
    walker->idle_ticks = 0;
    walker->needs_order = true;
    bool is_stuck = ++walker->stalls == STALLS_TO_BE_STUCK || is_late;
    *APPEND(walking->result->stalls, walking->result->stall_count) =
        (Stall){here, walker->goal, is_stuck};
    return is_stuck;
}

// Another walker may be standing on the very spot, and then beside it will do.
static bool has_arrived(const World *world, int squad, Goal goal) {
    Goal here = place_of(world, squad);
    const Sim *sim = world_sim(world, here.map);
    BodyReport body;
    sim_report_soldier(sim, squad, 0, &body);
    return here.map == goal.map &&
           vec2_within(here.at, goal.at, body.state == STATE_IDLE ? BESIDE : ARRIVED_WITHIN) &&
           nav_can_walk(sim_nav(sim), here.at, goal.at);
}

static void steer_walker(Walking *walking, Walker *walker, int squad) {
    Goal here = place_of(walking->sandbox.world, squad);
    if (has_arrived(walking->sandbox.world, squad, walker->goal)) {
        walking->result->arrived++;
        start_trip(walking, walker, here);
    } else if (watch(walking, walker, here)) {
        walking->result->stuck++;
        start_trip(walking, walker, here);
    }
    if (walker->has_goal && walker->needs_order) {
        const Gate *gate = itinerary_next_gate(&walking->itinerary, here, walker->goal);
        give(walking->sandbox.world, squad, gate ? ORDER_INTERACT_AT : ORDER_MOVE,
             gate ? gate->from.at : walker->goal.at);
        walker->needs_order = false;
    }
}

static SquadDesc lone_walker(Vec2 at) {
    return (SquadDesc){.soldier_count = 1,
                       .at = at,
                       .soldiers = {{at, .unit = "rifle"}},
                       .gathers = true,
                       .is_guest = true,
                       .holding_fire = 1};
}

static bool walk_at_random(Walking *walking, Error *error) {
    const WalkDesc *desc = walking->desc;
    World *world = walking->sandbox.world;
    int start = desc->atlas->start;
    if (!sandbox_load(&walking->sandbox, start, error)) {
        return false;
    }
    Walker *walkers = ALLOC(Walker, desc->walkers);
    for (int squad = 0; squad < desc->walkers; squad++) {
        SquadDesc walker = lone_walker(sim_next_spawn(world_sim(world, start)));
        world_place(world, squad, GUEST, start, &walker);
        start_trip(walking, &walkers[squad], place_of(world, squad));
    }
    for (int tick = 0; tick < desc->ticks; tick++) {
        progress_tell(desc->progress, "seconds walked", tick / TICKS_PER_SECOND,
                      desc->ticks / TICKS_PER_SECOND);
        sandbox_serve(&walking->sandbox);
        for (int squad = 0; squad < desc->walkers; squad++) {
            if (walkers[squad].has_goal) {
                steer_walker(walking, &walkers[squad], squad);
            }
        }
        world_step(world);
    }
    free(walkers);
    return true;
}

// It walks on the itinerary's own copy of the map, where portals lead nowhere.
static void walk_route(Walking *walking, int map, const LevelObject *route) {
    Sim *sim = walking->itinerary.maps[map];
    const Outline *line = &route->outline;
    RouteWalk *walk = APPEND(walking->result->routes, walking->result->route_count);
    *walk = (RouteWalk){.name = level_object_key(sim_level(sim), route)};
    if (route->name[0]) {
        TEXT_COPY(walk->name.text, route->name);
    }
    SquadDesc walker = lone_walker(line->points[0]);
    sim_add_squad(sim, 0, &walker);
    BodyReport body;
    for (int tick = 0, point = -1; tick < walking->desc->ticks && !walk->is_finished; tick++) {
        sim_report_soldier(sim, 0, 0, &body);
        walk->stray = float_max(walk->stray, route_distance(line, body.at));
        if (point < 0 || vec2_within(body.at, walk->next.at, ROUTES_JOIN_WITHIN)) {
            walk->is_finished = ++point > route_leg_count(line);
            walk->next = (Goal){map, line->points[point % line->count]};
            sim_apply(sim, &(Input){INPUT_ORDER, .order = {ORDER_MOVE, .vector = walk->next.at}});
        }
        sim_step(sim, NULL, 0);
    }
    sim_remove_squad(sim, 0);
}

// Walkers go everywhere that the game could open, with nobody to shoot at them.
bool walkers_run(const WalkDesc *desc, WalkResult *result, Error *error) {
    *result = (WalkResult){.atlas = desc->atlas};
    Walking walking = {desc, result, .rng = {desc->seed}, .longest_trip = PACING_TICKS};
    WorldDesc start = {desc->atlas, rules_default(), desc->seed, .max_squads = desc->walkers,
                       .is_peaceful = true};
    sandbox_open(&walking.sandbox, &start);
    const char *key;
    for (int cursor = 0; (key = flags_next(&desc->atlas->settable, &cursor));) {
        world_apply(walking.sandbox.world, &(Input){INPUT_FLAG, .flag.key = key});
    }
    bool ok = itinerary_make(&walking.itinerary, &start, world_flags(walking.sandbox.world), error);
    for (int map = 0; ok && map < desc->atlas->map_count; map++) {
        const Level *level = sim_level(walking.itinerary.maps[map]);
        walking.longest_trip +=
            TICKS_A_UNIT * (int)((float)(level->width + level->height) * level->tile_size);
        for (int i = 0; i < level->object_count; i++) {
            if (route_has_line(&level->objects[i])) {
                walk_route(&walking, map, &level->objects[i]);
            }
        }
    }
    ok = ok && walk_at_random(&walking, error);
    itinerary_free(&walking.itinerary);
    sandbox_close(&walking.sandbox);
    return ok;
}

void walk_result_free(WalkResult *result) {
    FREE_ALL(result->stalls, result->routes);
}
