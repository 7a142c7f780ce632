#include "server/check/walkers.h"

#include "protocol/codec/json_form.h"
#include "server/check/check.h"
#include "server/runner/sandbox.h"

#define NEAREST_GOAL 3.0f // any nearer, and a walker would have arrived already

typedef struct Gate {
    Goal from, to;
} Gate;

// Where goals can be, and the portals between them. Release with itinerary_free, whether or not it
// was made.
typedef struct Itinerary {
    int map_count;
    Sim **maps; // only read
    Gate *gates;
    int gate_count;
} Itinerary;

enum {
    GOAL_TRIES = 4096,
    ROOM_TRIES = 64
};

// Uses the portals that `flags` leave open.
static bool itinerary_make(Itinerary *itinerary, const WorldDesc *desc, const Flags *flags,
                           Error *error) {
    *itinerary = (Itinerary){desc->atlas->map_count, .maps = ALLOC(Sim *, desc->atlas->map_count)};
    for (int map = 0; map < itinerary->map_count; map++) {
        if (!(itinerary->maps[map] = sandbox_build_map(desc, map, &(Commission){0}, NULL, error))) {
            return false;
        }
        sim_join_world(itinerary->maps[map], 0, flags);
    }
    for (int map = 0; map < itinerary->map_count; map++) {
        const Level *level = sim_level(itinerary->maps[map]);
        for (int i = 0; i < level->object_count; i++) {
            const LevelObject *portal = &level->objects[i];
            const char *arrival = level_object_text(portal, "arrival");
            Gate gate = {{map, portal->at},
                         {.map = portal->family == FAMILY_PORTAL
                                     ? atlas_portal_target(desc->atlas, map, portal)
                                     : NO_MAP}};
            if (gate.to.map != NO_MAP &&
                sim_object_state(itinerary->maps[map], i) == OBJECT_READY &&
                sim_take_spawn(itinerary->maps[gate.to.map], arrival ? arrival : "", &gate.to.at)) {
                *APPEND(itinerary->gates, itinerary->gate_count) = gate;
            }
        }
    }
    return true;
}

static void itinerary_free(Itinerary *itinerary) {
    for (int map = 0; map < itinerary->map_count; map++) {
        sim_destroy(itinerary->maps[map]);
    }
    FREE_ALL(itinerary->maps, itinerary->gates);
}

static bool is_walk(const Itinerary *itinerary, Goal from, Goal to) {
    const Nav *nav = sim_nav(itinerary->maps[from.map]);
    Node a;
    Node b;
    return from.map == to.map && nav_find_node(nav, from.at, &a) && nav_find_node(nav, to.at, &b) &&
           nav_region(nav, a) == nav_region(nav, b);
}

// Breadth first. With `any_part`, getting to the goal's map at all will do.
static const Gate *search_gates(const Itinerary *itinerary, Goal from, Goal to, bool any_part) {
    int *queue = ALLOC(int, itinerary->gate_count);
    const Gate **firsts = ALLOC(const Gate *, itinerary->gate_count); // of the way to each
    const Gate *found = NULL;
    for (int next = -1, count = 0; !found && next < count; next++) {
        Goal here = next < 0 ? from : itinerary->gates[queue[next]].to;
        for (int i = 0; !found && i < itinerary->gate_count; i++) {
            const Gate *gate = &itinerary->gates[i];
            if (!firsts[i] && is_walk(itinerary, here, gate->from)) {
                firsts[i] = next < 0 ? gate : firsts[queue[next]];
                queue[count++] = i;
                found = (any_part ? gate->to.map == to.map : is_walk(itinerary, gate->to, to))
                            ? firsts[i]
                            : NULL;
            }
        }
    }
    FREE_ALL(queue, (void *)firsts);
    return found;
}

// The first portal on the way, or NULL if there is none to take.
static const Gate *itinerary_next_gate(const Itinerary *itinerary, Goal from, Goal to) {
    if (is_walk(itinerary, from, to)) {
        return NULL;
    }
    const Gate *gate = search_gates(itinerary, from, to, false);
    return gate || from.map == to.map ? gate : search_gates(itinerary, from, to, true);
}

static Vec2 point_between(Rng *rng, Vec2 low, Vec2 high) {
    float x = rng_between(rng, low.x, high.x);
    return vec2(x, rng_between(rng, low.y, high.y));
}

// Each room is as likely as the next, however small. NULL if the point is in none.
static const LevelObject *choose_room(const Level *level, Rng *rng, Vec2 point) {
    const LevelObject *chosen = NULL;
    bool is_indoors = false;
    for (int i = 0, seen = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_ROOM && level->objects[i].outline.corners > 0) {
            is_indoors |= outline_holds(&level->objects[i].outline, point);
            chosen = rng_below(rng, ++seen) == 0 ? &level->objects[i] : chosen;
        }
    }
    return is_indoors ? chosen : NULL;
}

static bool is_near_a_portal(const Level *level, Vec2 point) {
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_PORTAL && (cell_equal(cell_at(object->at), cell_at(point)) ||
                                                outline_holds(&object->outline, point))) {
            return true;
        }
    }
    return false;
}

// Somewhere that the body fits: in any room of a map that can be got to or, as often as that map
// has floor in no room, on floor that can be got to. False if there is no such place far enough.
static bool itinerary_choose(const Itinerary *itinerary, Rng *rng, Goal from, Goal *goal) {
    for (int attempt = 0; attempt < GOAL_TRIES; attempt++) {
        goal->map = rng_below(rng, itinerary->map_count);
        const Nav *nav = sim_nav(itinerary->maps[goal->map]);
        const Level *level = sim_level(itinerary->maps[goal->map]);
        goal->at = point_between(rng, vec2(0, 0), tilemap_extent(nav->map));
        const LevelObject *room = choose_room(level, rng, goal->at);
        bool fits = !room && nav_fits(nav, goal->at);
        for (int i = 0; room && !fits && i < ROOM_TRIES; i++) {
            Vec2 low;
            Vec2 high;
            outline_bounds(&room->outline, &low, &high);
            goal->at = point_between(rng, low, high);
            fits = outline_holds(&room->outline, goal->at) && nav_fits(nav, goal->at);
        }
        if (fits && !is_near_a_portal(level, goal->at) &&
            (goal->map != from.map || !vec2_within(from.at, goal->at, NEAREST_GOAL)) &&
            ((room && goal->map == from.map) || is_walk(itinerary, from, *goal) ||
             search_gates(itinerary, from, *goal, room != NULL))) {
            return true;
        }
    }
    return false;
}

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
    *walk = (RouteWalk){.name = check_name_of(sim_level(sim), route)};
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

enum {
    STALLS_PRINTED = 50
};

bool walk_result_passes(const WalkResult *result) {
    bool passes = 199 * (int64_t)result->stuck <= result->arrived;
    for (int i = 0; i < result->route_count; i++) {
        passes &= result->routes[i].is_finished;
    }
    return passes;
}

static const char *map_of(const WalkResult *result, Goal goal) {
    return result->atlas->maps[goal.map].name;
}

json_t *walk_result_json(const WalkResult *result) {
    json_t *stalls = json_array();
    for (const Stall *stall = result->stalls; stall != END_OF(result->stalls, result->stall_count);
         stall++) {
        json_array_append_new(
            stalls,
            json_pack("{ss so ss so sb}", "map", map_of(result, stall->at), "at",
                      json_from_point(stall->at.at), "goal_map", map_of(result, stall->goal),
                      "goal", json_from_point(stall->goal.at), "stuck", stall->ended_trip));
    }
    json_t *routes = json_array();
    for (const RouteWalk *walk = result->routes;
         walk != END_OF(result->routes, result->route_count); walk++) {
        json_array_append_new(routes,
                              json_pack("{ss ss so? so}", "map", map_of(result, walk->next), "name",
                                        walk->name.text, "not_reached",
                                        walk->is_finished ? NULL : json_from_point(walk->next.at),
                                        "stray", json_from_float(walk->stray)));
    }
    return json_pack("{si si si si so so}", "trips", result->arrived + result->stuck, "arrived",
                     result->arrived, "stuck", result->stuck, "crossings", result->crossings,
                     "stalls", stalls, "routes", routes);
}

void walk_result_print(const WalkResult *result, FILE *stream) {
    for (const RouteWalk *walk = result->routes;
         walk != END_OF(result->routes, result->route_count); walk++) {
        fprintf(stream, "%s: route %s: strayed up to %.2f", map_of(result, walk->next),
                walk->name.text, walk->stray);
        fprintf(stream, walk->is_finished ? "\n" : ", and did not get to %g, %g\n", walk->next.at.x,
                walk->next.at.y);
    }
    for (int i = 0; i < int_min(result->stall_count, STALLS_PRINTED); i++) {
        const Stall *stall = &result->stalls[i];
        fprintf(stream, "%s: %s at %.2f, %.2f, on the way to %.2f, %.2f of %s\n",
                map_of(result, stall->at), stall->ended_trip ? "stuck" : "stalled", stall->at.at.x,
                stall->at.at.y, stall->goal.at.x, stall->goal.at.y, map_of(result, stall->goal));
    }
    fprintf(stream, "%d trips: %d arrived, %d stuck; %d stalls, %d portal crossings\n",
            result->arrived + result->stuck, result->arrived, result->stuck, result->stall_count,
            result->crossings);
}
