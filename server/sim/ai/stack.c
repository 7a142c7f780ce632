#include "server/sim/ai/stack.h"

#include "server/sim/ai/spots.h"

#define OFF_THE_WALL 0.1f
#define IN_FILE 0.15f // between bodies
#define ELBOW_ROOM 0.6f
#define FARTHEST_CORNER 3.0f
#define DEEPEST_ROOM 12.0f

static Spots spots_for(const Sim *sim, const Party *party, Vec2 centre) {
    int first = party->soldiers[0];
    return (Spots){nav_for_place(sim, first, centre), centre, sim->soldiers[first].squad,
                   .leaving = task_of(sim, first)->order.members};
}

static bool is_free(const Sim *sim, const Spots *spots, Vec2 from, Vec2 place) {
    return nav_fits(spots->nav, place) && nav_can_walk(spots->nav, from, place) &&
           spots_is_vacant(sim, spots, place);
}

// Each starts on the side that it is on, and crosses only to keep the two sides even. Those for
// whom there is no wall left stand back from the door, since the first must get at it.
void stack_places_outside(Sim *sim, const Doorway *way, const Party *party, Vec2 *places) {
    float used[2] = {way->half_width + IN_FILE, way->half_width + IN_FILE};
    Spots spots = spots_for(sim, party, doorway_outside(way, 2.5f, 0));
    float first = sim->bodies[party->soldiers[0]].radius;
    for (int i = 0; i < party->count; i++) {
        const Body *body = &sim->bodies[party->soldiers[i]];
        spots.nav = nav_of(sim, party->soldiers[i]);
        Vec2 mouth = doorway_outside(way, body->radius + OFF_THE_WALL, 0);
        int side = used[0] == used[1]
                       ? vec2_dot(vec2_sub(body->at, mouth), vec2_right(way->inward)) > 0
                       : used[1] < used[0];
        bool is_placed = false;
        for (int tries = 0; tries < 2 && !is_placed; tries++, side = !side) {
            places[i] = vec2_along(mouth, vec2_right(way->inward),
                                   (side ? 1.0f : -1.0f) * (used[side] + body->radius));
            is_placed = is_free(sim, &spots, mouth, places[i]);
            used[side] += is_placed ? 2 * body->radius + IN_FILE : 0;
        }
        if (!is_placed) {
            Vec2 behind = doorway_outside(way, 1.2f + (float)i * (2 * body->radius + IN_FILE), 0);
            spots.centre = mouth;
            spots.taken[spots.count++] =
                (Circle){doorway_outside(way, first + OFF_THE_WALL, 0), first};
            places[i] =
                is_free(sim, &spots, mouth, behind) ? behind : spots_take(sim, &spots, behind);
            spots.count = i;
        }
        spots.taken[spots.count++] = (Circle){places[i], body->radius};
    }
}

// So far round the room's edge from the doorway: along its wall, and then up the next.
static Vec2 round_the_edge(const Sim *sim, const Doorway *way, float radius, float side,
                           float distance) {
    const Tilemap *map = &sim->ground->map;
    float berth = radius + OFF_THE_WALL;
    Vec2 start = doorway_inside(way, berth + 0.01f, 0);
    Vec2 along = vec2_scale(vec2_right(way->inward), side * float_min(distance, FARTHEST_CORNER));
    Vec2 corner = collide_slide(map, start, along, berth);
    return collide_slide(map, corner,
                         vec2_scale(way->inward, distance - vec2_distance(start, corner)), berth);
}

void stack_places_inside(Sim *sim, const Doorway *way, const Party *party, Vec2 *places) {
    Spots spots = spots_for(sim, party, doorway_inside(way, 1.2f, 0));
    for (int i = 0; i < party->count; i++) {
        float radius = sim->bodies[party->soldiers[i]].radius;
        int behind = (party->count - 1 - i) / 2; // who will follow it to the same side
        float distance = way->half_width + ELBOW_ROOM + (float)behind * (2 * radius + ELBOW_ROOM);
        spots.nav = open_nav_of(sim, party->soldiers[i]);
        Vec2 wanted = round_the_edge(sim, way, radius, i % 2 ? 1 : -1, distance);
        if (nav_fits(spots.nav, wanted) && spots_is_vacant(sim, &spots, wanted) &&
            !vec2_within(wanted, doorway_inside(way, radius, 0), 2 * radius)) {
            places[i] = spots_take_on_route(sim, &spots, wanted);
        } else {
            places[i] = spots_take(sim, &spots, vec2_along(wanted, way->inward, 1.2f));
        }
    }
}

static float room_along(const Sim *sim, Vec2 from, Vec2 direction) {
    float share = 1;
    raycast_hits(&sim->map, from, vec2_along(from, direction, DEEPEST_ROOM), &share);
    return share * DEEPEST_ROOM;
}

// Each ray stands for a wedge of floor, whose area goes as the square of its length.
Vec2 stack_aim(const Sim *sim, const Doorway *way, Vec2 from, const Gear *gear) {
    Vec2 sill = doorway_inside(way, 0.05f, 0);
    Vec2 middle = vec2(0, 0);
    float area = 0;
    for (int degrees = -80; degrees <= 80; degrees += 10) {
        Vec2 direction = vec2_rotate(way->inward, vec2_from_degrees((float)degrees));
        float length = room_along(sim, sill, direction);
        middle = vec2_along(middle, direction, length * length * length * 2 / 3);
        area += length * length;
    }
    middle = vec2_scale(middle, 1 / float_max(area, 1e-3f));
    float aside = vec2_dot(middle, vec2_right(way->inward));
    float depth =
        float_max(vec2_dot(middle, way->inward), gear->kind == GEAR_EXPLOSIVE ? gear->radius : 0);
    depth = float_min(depth, room_along(sim, sill, way->inward) - 0.2f);
    for (int quarters = 4;; quarters--) {
        Vec2 aim = doorway_inside(way, depth, aside * (float)quarters / 4);
        aim = vec2_add(from, vec2_limit(vec2_sub(aim, from), 0.99f * gear->range));
        if (quarters == 0 || raycast_clear(&sim->map, from, aim)) {
            return aim;
        }
    }
}
