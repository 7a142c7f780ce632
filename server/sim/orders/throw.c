#include "server/sim/orders/throw.h"

#include "server/sim/ai/dodge.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/grenades.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

#define WALKS_ON_SECONDS 0.3f

enum {
    WIND_UP_TICKS = TICKS_PER_SECOND / 3,
    PATIENCE_TICKS = 2 * TICKS_PER_SECOND, // for a friend to get clear
    RAYS = 32,
};

Refusal throw_find_gear(const Sim *sim, int squad, const char *item, unsigned kinds, int *gear) {
    *gear = armoury_find_gear(&sim->armoury, item, kinds);
    if (*gear == NO_GEAR) {
        return squad_carries(sim->squads[squad], item) > 0 ? REFUSAL_NO_USE : REFUSAL_NO_ITEM;
    }
    return grenades_in_stock(sim, squad, *gear) > 0 ? REFUSAL_NONE : REFUSAL_NO_ITEM;
}

bool throw_has_line(const Sim *sim, Vec2 from, const Gear *gear, Vec2 to) {
    return vec2_within(from, to, gear->range) && raycast_clear(&sim->map, from, to);
}

static bool is_unsafe(const Sim *sim, const Gear *gear, Vec2 to, Vec2 at) {
    return gear->kind == GEAR_EXPLOSIVE && vec2_within(to, at, gear->radius + THROWING_SAFETY) &&
           dodge_is_exposed(sim, to, at);
}

bool throw_endanger(const Sim *sim, int soldier, const Gear *gear, Vec2 to, int except) {
    float reach = gear->radius + THROWING_SAFETY + sim->top_speed * WALKS_ON_SECONDS;
    Nearby near = pointgrid_near(&sim->grids.soldiers, to, reach);
    for (int i; nearby_next(&near, &i);) {
        const Body *other = &sim->bodies[i];
        bool is_up = other->hp > 0 || sim->soldiers[i].helped_ticks > 0;
        if (i != except && is_up && side_spares(sim, sim->bodies[soldier].team, other->team) &&
            (is_unsafe(sim, gear, to, other->at) ||
             is_unsafe(sim, gear, to, vec2_along(other->at, other->velocity, WALKS_ON_SECONDS)))) {
            return true;
        }
    }
    return false;
}

void throw_let_go(Sim *sim, int soldier, int gear, Vec2 to) {
    Soldier *self = &sim->soldiers[soldier];
    Vec2 direction = vec2_direction(sim->bodies[soldier].at, to);
    self->facing = vec2_is_zero(direction) ? self->facing : direction;
    Age ready = sim->age + WIND_UP_TICKS;
    self->weapon.ready = ready > self->weapon.ready ? ready : self->weapon.ready;
    grenades_throw(sim, soldier, gear, to);
}

static bool can_throw_from(const Sim *sim, Vec2 from, const Gear *gear, Vec2 to) {
    return throw_has_line(sim, from, gear, to) && !is_unsafe(sim, gear, to, from);
}

// The nearest with a line, or else the nearest. One who is already throwing comes last.
static bool choose_thrower(Sim *sim, int number, Directive *order) {
    const Squad *squad = sim->squads[number];
    int gear;
    Refusal refusal = throw_find_gear(sim, number, order->item, THROWABLES, &gear);
    if (!refusal && tilemap_at(&sim->map, order->vector) == TILE_WALL) {
        refusal = REFUSAL_OUT_OF_REACH;
    }
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, number, refusal);
        return false;
    }
    Members members = order->members;
    float least = INFINITY;
    for (int rank = 0; rank < squad->count; rank++) {
        int soldier = squad->soldiers[rank];
        Vec2 at = sim->bodies[soldier].at;
        const Task *task = task_of(sim, soldier);
        bool is_busy =
            soldier_is_stunned(sim, soldier) || (task && task->order.rule == order->rule);
        float cost = vec2_distance(at, order->vector) + (is_busy ? 2e4f : 0) +
                     (can_throw_from(sim, at, &sim->armoury.gear[gear], order->vector) ? 0 : 1e4f);
        if ((members >> rank & 1) && cost < least) {
            least = cost;
            order->members = 1u << rank;
        }
    }
    return true;
}

// The nearest place with a line, as the crow flies, and with a choice the nearest in plain walk.
// The point itself if there is none: a door on the way there may yet give one.
static Vec2 place_to_throw_from(const Sim *sim, int soldier, const Gear *gear, Vec2 to) {
    const Nav *nav = nav_of(sim, soldier);
    Vec2 at = sim->bodies[soldier].at;
    Vec2 best = to;
    float least = INFINITY;
    for (int ray = 0; ray < RAYS; ray++) {
        Vec2 direction = vec2_from_degrees((float)ray * (360.0f / (float)RAYS));
        for (int back = 1; (float)back * THROWING_STEP < gear->range; back++) {
            Vec2 place = vec2_along(to, direction, gear->range - (float)back * THROWING_STEP);
            float cost = vec2_distance(at, place);
            if (cost < least && nav_fits(nav, place) && can_throw_from(sim, place, gear, to)) {
                cost += walk_is_clear(nav, at, place) ? 0 : gear->range;
                best = cost < least ? place : best;
                least = float_min(least, cost);
            }
        }
    }
    return best;
}

// False if it has to wait, or to go on walking.
static bool try_to_throw(Sim *sim, int soldier, int gear, Vec2 to) {
    const Gear *sort = &sim->armoury.gear[gear];
    bool can = throw_has_line(sim, sim->bodies[soldier].at, sort, to) &&
               !soldier_is_stunned(sim, soldier) && grenades_have_room(sim) &&
               !throw_endanger(sim, soldier, sort, to, NOBODY);
    if (can) {
        throw_let_go(sim, soldier, gear, to);
    }
    return can;
}

// One who has a line throws at once, and goes on with what it was doing.
static void start(Sim *sim, int squad, const Directive *order) {
    int soldier = party_of(sim->squads[squad], order->members).soldiers[0];
    int gear = armoury_find_gear(&sim->armoury, order->item, THROWABLES);
    const Gear *sort = &sim->armoury.gear[gear];
    if (try_to_throw(sim, soldier, gear, order->vector)) {
        return;
    }
    Task *task = tasks_claim(sim, squad, order);
    task->lapses = sim->age + PATIENCE_TICKS;
    if (!can_throw_from(sim, sim->bodies[soldier].at, sort, order->vector)) {
        walk_to(sim, soldier, MOTION_MARCH, place_to_throw_from(sim, soldier, sort, order->vector));
    }
}

static void step(Sim *sim, Task *task) {
    int soldier = task_party(sim, task).soldiers[0];
    Vec2 to = task->order.vector;
    int gear;
    Refusal refusal = throw_find_gear(sim, task->squad, task->order.item, THROWABLES, &gear);
    if (!refusal && !try_to_throw(sim, soldier, gear, to)) {
        bool is_on_its_way = sim->soldiers[soldier].walk.motion == MOTION_MARCH;
        task->lapses = is_on_its_way ? sim->age + PATIENCE_TICKS : task->lapses;
        if (sim->age < task->lapses) {
            return;
        }
        const Gear *sort = &sim->armoury.gear[gear];
        refusal = !throw_has_line(sim, sim->bodies[soldier].at, sort, to) ? REFUSAL_OUT_OF_REACH
                  : throw_endanger(sim, soldier, sort, to, NOBODY)        ? REFUSAL_FRIEND_NEAR
                                                                          : REFUSAL_NO_USE;
    }
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, refusal);
    }
    tasks_release(sim, sim->squads[task->squad], task->order.members);
}

const OrderRule THROW_RULE = {
    .check = choose_thrower,
    .start = start,
    .step = step,
    .precedence = PRECEDENCE_ASIDE,
    .picks_places = true,
};
