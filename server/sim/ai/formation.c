#include "server/sim/ai/formation.h"

#include "server/sim/ai/paths.h"
#include "server/sim/ai/spots.h"
#include "server/sim/ai/walk.h"

enum {
    TRADE_TICKS = 4,
    LINE_WIDTH = 7
};

#define STRAGGLER_GAP 6.0f // farther than this from the leader, a soldier makes its own way
#define ON_THE_ROUTE 0.8f
#define TRADES_WITHIN 5.0f
#define SLOWEST_FOLLOWER 0.45f
#define SLOWEST_LEADER 0.8f
#define FILE_GAP 0.15f // between bodies in a column on the march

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

Vec2 formation_slot(const Sim *sim, Shape shape, int rank) {
    // Wide enough for a friend to slip between two who stand.
    float spacing = 4 * sim->rules.soldier_radius + 0.1f;
    int row = rank / LINE_WIDTH;
    Vec2 slot = shape == SHAPE_COLUMN ? vec2(-0.9f * (float)rank, 0)
                : shape == SHAPE_LINE
                    ? vec2((float)-row, from_middle(rank % LINE_WIDTH, LINE_WIDTH))
                    : wedge_slot(rank);
    return vec2_scale(slot, spacing);
}

// Summing squares means that a trade is made whenever two soldiers' ways would cross.
static bool trade_pays(Vec2 a, Vec2 a_place, Vec2 b, Vec2 b_place) {
    return vec2_distance_squared(a, b_place) + vec2_distance_squared(b, a_place) + 0.1f <
           vec2_distance_squared(a, a_place) + vec2_distance_squared(b, b_place);
}

// The leader keeps the first slot. The rest take whichever suit where they stand.
static void choose_slots(const Sim *sim, const Party *party, Vec2 forward, Vec2 *slots) {
    Vec2 leader = sim->bodies[party->soldiers[0]].at;
    for (int i = 0; i < party->count; i++) {
        slots[i] = formation_slot(sim, squad_of(sim, party->soldiers[0])->shape, i);
    }
    for (int pass = 0; pass < 3; pass++) {
        for (int a = 1; a < party->count; a++) {
            for (int b = a + 1; b < party->count; b++) {
                Vec2 held = slots[a];
                if (trade_pays(sim->bodies[party->soldiers[a]].at,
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
static Vec2 wanted_place(const Sim *sim, Vec2 centre, Vec2 forward, Vec2 slot, int rank) {
    bool in_passage = nav_space_at(&sim->nav, centre) == SPACE_SINGLE;
    return formation_place(centre, forward,
                           in_passage ? formation_slot(sim, SHAPE_COLUMN, rank) : slot);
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
static int leg_to_join(const Sim *sim, const Route *route, Vec2 at) {
    for (int leg = route->count - 1; leg > 0; leg--) {
        Vec2 nearest = segment_nearest(route->points[leg - 1].at, route->points[leg].at, at);
        if (vec2_within(nearest, at, ON_THE_ROUTE) && walk_is_clear(sim, at, nearest)) {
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
    Spots spots = spots_for(sim, party, goal);
    // Those sent after an enemy stop when they can fight it, and need no place of their own.
    bool needs_places = task->quarry == NOBODY && !route->cut;
    bool in_file = needs_places && nav_space_at(&sim->nav, goal) == SPACE_SINGLE;
    for (int i = 0; i < party->count; i++) {
        int soldier = party->soldiers[i];
        Walk *walk = &sim->soldiers[soldier].walk;
        float back = in_file ? -formation_slot(sim, SHAPE_COLUMN, i).x : 0;
        walk_begin(sim, soldier, MOTION_MARCH,
                   in_file ? take_place_in_file(sim, &spots, party, route, back)
                   : needs_places
                       ? spots_take(sim, &spots, formation_place(goal, forward, slots[i]))
                       : goal);
        walk->file_place = back;
        int leg = i == 0 ? 1 : leg_to_join(sim, route, sim->bodies[soldier].at);
        if (leg == 0) {
            paths_request(sim, soldier, PATH_OWN);
            continue;
        }
        route_copy(&sim->routes[soldier], route);
        walk_take_route(sim, soldier);
        walk->leg = leg;
        walk->left =
            route->points[leg].left + vec2_distance(sim->bodies[soldier].at, route->points[leg].at);
        walk->in_formation = true;
        walk->slot = slots[i];
    }
}

// In a column, order goes by progress along the route. Each drops back until there is a gap behind
// the one in front, so the squad is in file before it reaches the narrow place.
static float pace_in_column(const Sim *sim, const Party *party, int member) {
    float left = sim->soldiers[party->soldiers[member]].walk.left;
    float gap = INFINITY;
    for (int i = 0; i < party->count; i++) {
        const Walk *other = &sim->soldiers[party->soldiers[i]].walk;
        bool in_front = other->left < left || (other->left == left && i < member);
        if (i != member && other->in_formation && in_front && !other->waiting) {
            gap = float_min(gap, left - other->left);
        }
    }
    float wanted = 2 * sim->rules.soldier_radius + FILE_GAP;
    return float_clamp(gap / wanted * 1.5f - 0.5f, 0.3f, 1);
}

static void set_paces(Sim *sim, const Party *party) {
    Walk *leader = &sim->soldiers[party->soldiers[0]].walk;
    float worst_lag = 0;
    for (int i = party->count - 1; i >= 0; i--) {
        Walk *walk = &sim->soldiers[party->soldiers[i]].walk;
        float lag = walk->left - leader->left + walk->slot.x;
        if (!walk->in_formation) {
            continue;
        }
        if (walk->space_ahead != SPACE_OPEN) {
            walk->pace = pace_in_column(sim, party, i);
        } else if (i == 0) {
            walk->pace = float_clamp(1.05f - 0.25f * worst_lag, SLOWEST_LEADER, 1);
        } else if (leader->in_formation && fabsf(lag) < STRAGGLER_GAP) {
            walk->pace = float_clamp(1 + 0.7f * lag, SLOWEST_FOLLOWER, 1);
            worst_lag = float_max(worst_lag, lag);
        } else {
            walk->pace = 1;
        }
    }
}

static bool can_trade(const Sim *sim, int index) {
    const Walk *walk = &sim->soldiers[index].walk;
    bool nearly_there =
        walk->motion == MOTION_MARCH && walk->has_route && walk->left < TRADES_WITHIN;
    return (nearly_there || walk->motion == MOTION_REST) && !soldier_is_yielding(sim, index);
}

static void send_to(Sim *sim, int soldier, Vec2 goal, Motion motion) {
    if (sim->soldiers[soldier].walk.motion == motion) {
        walk_redirect(sim, soldier, goal);
    } else {
        walk_to(sim, soldier, motion, goal);
    }
}

static void consider_trade(Sim *sim, int a, int b) {
    Vec2 a_at = sim->bodies[a].at;
    Vec2 b_at = sim->bodies[b].at;
    Vec2 a_goal = sim->soldiers[a].walk.goal;
    Vec2 b_goal = sim->soldiers[b].walk.goal;
    if (can_trade(sim, a) && can_trade(sim, b) && trade_pays(a_at, a_goal, b_at, b_goal) &&
        walk_is_clear(sim, a_at, b_goal) && walk_is_clear(sim, b_at, a_goal)) {
        send_to(sim, a, b_goal, MOTION_MARCH);
        send_to(sim, b, a_goal, MOTION_MARCH);
    }
}

static bool is_filing_in(const Sim *sim, int soldier) {
    const Soldier *self = &sim->soldiers[soldier];
    return self->walk.motion == MOTION_MARCH && self->walk.has_route && self->request == PATH_NONE;
}

static float distance_to_head_of_file(const Walk *walk) {
    return walk->left + (walk->in_formation ? 0 : walk->file_place);
}

static void give_place_in_file(Sim *sim, int soldier, Vec2 goal, float file_place) {
    Walk *walk = &sim->soldiers[soldier].walk;
    if (!walk->in_formation) {
        walk->left += walk->file_place - file_place;
        walk->best_left = INFINITY;
        walk_redirect(sim, soldier, goal);
    }
    walk->goal = goal;
    walk->file_place = file_place;
}

// Nobody can overtake in a passage, so whoever is ahead on the route takes the deeper place.
static void keep_file_in_order(Sim *sim, int a, int b) {
    const Walk *first = &sim->soldiers[a].walk;
    const Walk *second = &sim->soldiers[b].walk;
    float lead = distance_to_head_of_file(second) - distance_to_head_of_file(first);
    if (fabsf(lead) > 0.2f && (lead > 0) != (first->file_place < second->file_place)) {
        Vec2 goal = first->goal;
        float file_place = first->file_place;
        give_place_in_file(sim, a, second->goal, second->file_place);
        give_place_in_file(sim, b, goal, file_place);
    }
}

void formation_keep(Sim *sim, const Task *task, const Party *party) {
    set_paces(sim, party);
    if (task->quarry != NOBODY ||
        (!sim_is_turn(sim, party->soldiers[0], TRADE_TICKS) && sim->age > task->started + 1)) {
        return;
    }
    // The leader ends where the player pointed, unless that is where it could not get past the
    // rest.
    bool in_file = nav_space_at(&sim->nav, task->order.vector) == SPACE_SINGLE;
    for (int i = in_file ? 0 : 1; i < party->count; i++) {
        for (int j = i + 1; j < party->count; j++) {
            int a = party->soldiers[i];
            int b = party->soldiers[j];
            if (in_file && is_filing_in(sim, a) && is_filing_in(sim, b) &&
                sim->soldiers[a].walk.file_place != sim->soldiers[b].walk.file_place) {
                keep_file_in_order(sim, a, b);
            } else {
                consider_trade(sim, a, b);
            }
        }
    }
}

void formation_form_up(Sim *sim, const Party *party, Vec2 forward, Motion motion) {
    const Body *leader = &sim->bodies[party->soldiers[0]];
    forward = vec2_is_zero(forward) ? vec2(1, 0) : forward;
    // Followers aim at where the leader is about to be.
    Vec2 centre = vec2_along(leader->at, leader->velocity, 0.2f);
    bool driven = sim->soldiers[party->soldiers[0]].walk.motion == MOTION_DRIVEN;
    centre = driven && walk_is_clear(sim, leader->at, centre) ? centre : leader->at;
    Vec2 slots[MAX_SQUAD_SOLDIERS];
    choose_slots(sim, party, forward, slots);
    Spots spots = spots_for(sim, party, centre);
    spots.taken[spots.count++] = centre;
    for (int i = 1; i < party->count; i++) {
        Vec2 place = spots_take(sim, &spots, wanted_place(sim, centre, forward, slots[i], i));
        Soldier *soldier = &sim->soldiers[party->soldiers[i]];
        soldier->post = place;
        soldier->walk.best_left = INFINITY; // the goal moves, so the distance to it shows nothing
        if (soldier->request == PATH_NONE) {
            send_to(sim, party->soldiers[i], place, motion);
        } else {
            soldier->walk.goal = place;
        }
    }
}
