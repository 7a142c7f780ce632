#include "server/sim/ai/formation.h"

#include "server/sim/ai/queues.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/walk.h"

enum {
    TRADE_TICKS = 4,
    LINE_WIDTH = 7
};

#define ON_THE_ROUTE 0.8f

// Counts outwards from the middle of a row of `width` places, left then right, in places.
static float from_middle(int nth, int width) {
    int steps = width % 2 ? (nth + 1) / 2 * 2 : nth / 2 * 2 + 1;
    return (float)((nth + width) % 2 ? steps : -steps) / 2;
}

// A triangle, filled row by row. A squad of five leaves the middle of its last row empty: a V.
static Vec2 wedge_slot(int rank) {
    int row = 0;
    for (; rank > row; row++) {
        rank -= row + 1;
    }
    int nth = row == 2 ? (rank + 1) % 3 : rank;
    return vec2(-0.75f * (float)row, 1.15f * from_middle(nth, row + 1));
}

Vec2 formation_slot(float radius, Shape shape, int rank) {
    // Wide enough for a friend to slip between two who stand.
    float spacing = 4 * radius + 0.1f;
    int row = rank / LINE_WIDTH;
    Vec2 slot = shape == SHAPE_COLUMN ? vec2(-0.9f * (float)rank, 0)
                : shape == SHAPE_LINE
                    ? vec2((float)-row, from_middle(rank % LINE_WIDTH, LINE_WIDTH))
                    : wedge_slot(rank);
    return vec2_scale(slot, spacing);
}

bool formation_trade_pays(Vec2 a, Vec2 a_place, Vec2 b, Vec2 b_place) {
    return vec2_distance_squared(a, b_place) + vec2_distance_squared(b, a_place) + 0.1f <
           vec2_distance_squared(a, a_place) + vec2_distance_squared(b, b_place);
}

// Of a mixed party, the mean.
static float usual_radius(const Sim *sim, const Party *party) {
    float first = sim->bodies[party->soldiers[0]].radius;
    float excess = 0;
    for (int i = 1; i < party->count; i++) {
        excess += sim->bodies[party->soldiers[i]].radius - first;
    }
    return first + excess / (float)party->count;
}

// The leader keeps the first slot. The rest take whichever suit where they stand.
static void choose_slots(const Sim *sim, const Party *party, Vec2 forward, Vec2 *slots) {
    Vec2 leader = sim->bodies[party->soldiers[0]].at;
    for (int i = 0; i < party->count; i++) {
        slots[i] =
            formation_slot(usual_radius(sim, party), squad_of(sim, party->soldiers[0])->shape, i);
    }
    for (int pass = 0; pass < 3; pass++) {
        for (int a = 1; a < party->count; a++) {
            for (int b = a + 1; b < party->count; b++) {
                Vec2 held = slots[a];
                if (formation_trade_pays(sim->bodies[party->soldiers[a]].at,
                                         formation_place(leader, forward, held),
                                         sim->bodies[party->soldiers[b]].at,
                                         formation_place(leader, forward, slots[b]))) {
                    slots[a] = slots[b];
                    slots[b] = held;
                }
            }
        }
    }
}

static Spots spots_for(const Sim *sim, const Party *party, Vec2 centre) {
    const Squad *squad = squad_of(sim, party->soldiers[0]);
    Spots spots = {.centre = centre, .squad = sim->soldiers[party->soldiers[0]].squad};
    for (int i = 0, next = 0; i < squad->count && next < party->count; i++) {
        if (squad->soldiers[i] == party->soldiers[next]) {
            spots.leaving |= 1u << i;
            next++;
        }
    }
    return spots;
}

// In a passage there is no room for a shape, so the squad files up behind its leader.
static Vec2 wanted_place(const Nav *nav, Vec2 centre, Vec2 forward, Vec2 slot, int rank) {
    bool in_passage = nav_space_at(nav, centre) == SPACE_SINGLE;
    return formation_place(centre, forward,
                           in_passage ? formation_slot(nav->radius, SHAPE_COLUMN, rank) : slot);
}

// The way that the route's last few units go. The very last leg may be a tiny one, in any
// direction.
static Vec2 arriving_direction(const Route *route, Vec2 goal, Vec2 otherwise) {
    Vec2 direction = vec2_direction(route_point_before_end(route, 1.5f), goal);
    return !vec2_is_zero(direction) ? direction : vec2_is_zero(otherwise) ? vec2(1, 0) : otherwise;
}

// A file longer than its route goes on back to where its soldiers stand now.
static Vec2 place_behind_route(Sim *sim, Spots *spots, const Party *party, const Route *route) {
    Vec2 nearest = spots->centre;
    float best = INFINITY;
    for (int i = 0; i < party->count; i++) {
        Vec2 at = sim->bodies[party->soldiers[i]].at;
        if (vec2_distance(at, route->points[0].at) < best && spots_is_vacant(sim, spots, at)) {
            best = vec2_distance(at, route->points[0].at);
            nearest = at;
        }
    }
    return spots_take_on_route(sim, spots, nearest);
}

// The route itself says where a file goes, however it bends.
static Vec2 take_place_in_file(Sim *sim, Spots *spots, const Party *party, const Route *route,
                               float back) {
    return back <= route->points[0].left
               ? spots_take_on_route(sim, spots, route_point_before_end(route, back))
               : place_behind_route(sim, spots, party, route);
}

// The leg at which a soldier can join the route, or 0 if it had better find its own way.
static int leg_to_join(const Nav *nav, const Route *route, Vec2 at) {
    for (int leg = route->count - 1; leg > 0; leg--) {
        Vec2 nearest = segment_nearest(route->points[leg - 1].at, route->points[leg].at, at);
        if (vec2_within(nearest, at, ON_THE_ROUTE) && walk_is_clear(nav, at, nearest)) {
            return leg;
        }
    }
    return vec2_within(at, route->points[0].at, STRAGGLER_GAP);
}

void formation_set_off(Sim *sim, const Task *task, const Party *party, const Route *route,
                       Vec2 goal) {
    Vec2 slots[MAX_SQUAD_SOLDIERS];
    choose_slots(sim, party, route_direction(route, 1), slots);
    Vec2 forward = arriving_direction(route, goal, sim->soldiers[party->soldiers[0]].facing);
    forward = vec2_is_zero(task->order.facing) ? forward : task->order.facing;
    Spots spots = spots_for(sim, party, goal);
    // Those sent after an enemy stop when they can fight it, and need no place of their own.
    bool needs_places = task->quarry == NOBODY && !route->cut;
    const Nav *nav = nav_of(sim, party->soldiers[0]);
    bool in_file = needs_places && nav_space_at(nav, goal) == SPACE_SINGLE;
    for (int i = 0; i < party->count; i++) {
        int soldier = party->soldiers[i];
        spots.nav = nav_for_place(sim, soldier, goal);
        float back = in_file ? -formation_slot(usual_radius(sim, party), SHAPE_COLUMN, i).x : 0;
        walk_begin(sim, soldier, MOTION_MARCH,
                   in_file ? take_place_in_file(sim, &spots, party, route, back)
                   : needs_places
                       ? spots_take(sim, &spots, formation_place(goal, forward, slots[i]))
                       : goal);
        walk_take_place_in_file(sim, soldier, sim->soldiers[soldier].walk.goal, back);
        int leg = i == 0                        ? 1
                  : nav_of(sim, soldier) != nav ? 0
                                                : leg_to_join(nav, route, sim->bodies[soldier].at);
        if (leg == 0) {
            queues_request(sim, soldier, PATH_OWN);
        } else {
            walk_join_formation(sim, soldier, route, leg, slots[i]);
        }
    }
}

void formation_form_up(Sim *sim, const Party *party, Vec2 forward, Motion motion) {
    const Body *leader = &sim->bodies[party->soldiers[0]];
    forward = vec2_is_zero(forward) ? vec2(1, 0) : forward;
    // Followers aim at where the leader is about to be.
    Vec2 centre = vec2_along(leader->at, leader->velocity, 0.2f);
    bool driven = sim->soldiers[party->soldiers[0]].walk.motion == MOTION_DRIVEN;
    centre = driven && walk_is_clear(nav_of(sim, party->soldiers[0]), leader->at, centre)
                 ? centre
                 : leader->at;
    Vec2 slots[MAX_SQUAD_SOLDIERS];
    choose_slots(sim, party, forward, slots);
    Spots spots = spots_for(sim, party, centre);
    spots.taken[spots.count++] = (Circle){centre, leader->radius};
    for (int i = 1; i < party->count; i++) {
        spots.nav = nav_of(sim, party->soldiers[i]);
        Vec2 place = spots_take(sim, &spots, wanted_place(spots.nav, centre, forward, slots[i], i));
        Soldier *soldier = &sim->soldiers[party->soldiers[i]];
        soldier->post = place;
        walk_forget_headway(&soldier->walk);
        if (soldier->request == PATH_NONE) {
            walk_send(sim, party->soldiers[i], motion, place);
        } else {
            walk_move_goal(sim, party->soldiers[i], place);
        }
    }
}
