#include "server/sim/ai/march.h"

#include "server/sim/ai/formation.h"
#include "server/sim/ai/walk.h"

enum {
    PACE_TICKS = 2,
    TRADE_TICKS = 2 * PACE_TICKS,
};

#define TRADES_WITHIN 5.0f
#define SLOWEST_FOLLOWER 0.45f
#define SLOWEST_LEADER 0.8f
#define FILE_GAP 0.15f // between bodies in a column on the march

// In a column, order goes by progress along the route. Each drops back until there is a gap behind
// the one in front, so the squad is in file before it reaches the narrow place.
static float pace_in_column(const Sim *sim, const Party *party, int member) {
    float left = sim->soldiers[party->soldiers[member]].walk.left;
    float gap = INFINITY;
    for (int i = 0; i < party->count; i++) {
        const Walk *other = &sim->soldiers[party->soldiers[i]].walk;
        bool in_front = other->left < left || (other->left == left && i < member);
        if (i != member && other->in_formation && in_front && !other->turn.waiting) {
            gap = float_min(gap, left - other->left);
        }
    }
    float wanted = 2 * sim->bodies[party->soldiers[member]].radius + FILE_GAP;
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
            walk_set_pace(walk, pace_in_column(sim, party, i));
        } else if (i == 0) {
            walk_set_pace(walk, float_clamp(1.05f - 0.25f * worst_lag, SLOWEST_LEADER, 1));
        } else if (leader->in_formation && fabsf(lag) < STRAGGLER_GAP) {
            walk_set_pace(walk, float_clamp(1 + 0.7f * lag, SLOWEST_FOLLOWER, 1));
            worst_lag = float_max(worst_lag, lag);
        } else {
            walk_set_pace(walk, 1);
        }
    }
}

static bool can_trade(const Sim *sim, int index) {
    const Walk *walk = &sim->soldiers[index].walk;
    bool nearly_there =
        walk->motion == MOTION_MARCH && walk->has_route && walk->left < TRADES_WITHIN;
    return (nearly_there || walk->motion == MOTION_REST) && !soldier_is_yielding(sim, index);
}

static void consider_trade(Sim *sim, int a, int b) {
    Vec2 a_at = sim->bodies[a].at;
    Vec2 b_at = sim->bodies[b].at;
    Vec2 a_goal = sim->soldiers[a].walk.goal;
    Vec2 b_goal = sim->soldiers[b].walk.goal;
    if (nav_of(sim, a) == nav_of(sim, b) && can_trade(sim, a) && can_trade(sim, b) &&
        formation_trade_pays(a_at, a_goal, b_at, b_goal) &&
        walk_is_clear(nav_of(sim, a), a_at, b_goal) &&
        walk_is_clear(nav_of(sim, b), b_at, a_goal)) {
        walk_send(sim, a, MOTION_MARCH, b_goal);
        walk_send(sim, b, MOTION_MARCH, a_goal);
    }
}

static bool is_filing_in(const Sim *sim, int soldier) {
    const Soldier *self = &sim->soldiers[soldier];
    return self->walk.motion == MOTION_MARCH && self->walk.has_route && self->request == PATH_NONE;
}

static float distance_to_head_of_file(const Walk *walk) {
    return walk->left + (walk->in_formation ? 0 : walk->file_place);
}

// Nobody can overtake in a passage, so whoever is ahead on the route takes the deeper place.
static void keep_file_in_order(Sim *sim, int a, int b) {
    const Walk *first = &sim->soldiers[a].walk;
    const Walk *second = &sim->soldiers[b].walk;
    float lead = distance_to_head_of_file(second) - distance_to_head_of_file(first);
    if (fabsf(lead) > 0.2f && (lead > 0) != (first->file_place < second->file_place)) {
        Vec2 goal = first->goal;
        float file_place = first->file_place;
        walk_take_place_in_file(sim, a, second->goal, second->file_place);
        walk_take_place_in_file(sim, b, goal, file_place);
    }
}

static bool is_new(const Sim *sim, const Task *task) {
    return sim->age <= task->started + 1;
}

bool march_is_due(const Sim *sim, const Task *task, int leader) {
    return is_new(sim, task) || sim_is_turn(sim, leader, PACE_TICKS);
}

void march_keep(Sim *sim, const Task *task, const Party *party) {
    if (!march_is_due(sim, task, party->soldiers[0])) {
        return;
    }
    set_paces(sim, party);
    if (party->count == 1 || task->quarry != NOBODY ||
        (!is_new(sim, task) && !sim_is_turn(sim, party->soldiers[0], TRADE_TICKS))) {
        return;
    }
    // The leader ends where the player pointed, unless that is where it could not get past the
    // rest.
    bool in_file =
        nav_space_at(nav_of(sim, party->soldiers[0]), task->order.vector) == SPACE_SINGLE;
    for (int i = in_file ? 0 : 1; i < party->count; i++) {
        for (int j = i + 1; j < party->count && (in_file || can_trade(sim, party->soldiers[i]));
             j++) {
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
