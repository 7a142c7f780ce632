#include "server/check/itinerary.h"

#include "server/sim/reach.h"

enum {
    GOAL_TRIES = 4096,
    ROOM_TRIES = 64
};

bool itinerary_make(Itinerary *itinerary, const WorldDesc *desc, const Flags *flags, Error *error) {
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

void itinerary_free(Itinerary *itinerary) {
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

const Gate *itinerary_next_gate(const Itinerary *itinerary, Goal from, Goal to) {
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

bool itinerary_choose(const Itinerary *itinerary, Rng *rng, Goal from, Goal *goal) {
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
