// The order to breach: stack beside a way in, wait for the go-code if there is one, open it by hand
// or with a charge, throw, and go in to the corners. To plant and to smash are the same for one
// soldier, who does not go in.
#include "server/sim/ai/foes.h"
#include "server/sim/ai/stack.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/walk.h"
#include "server/sim/charges.h"
#include "server/sim/doors.h"
#include "server/sim/fog.h"
#include "server/sim/grenades.h"
#include "server/sim/objects/breakables.h"
#include "server/sim/orders/approach.h"
#include "server/sim/orders/rule.h"
#include "server/sim/orders/throw.h"
#include "server/sim/outbox.h"

#define CLEARS_WITHIN 12.0f

enum {
    LONGEST_HOLD_TICKS = 2 * TICKS_PER_SECOND // for a friend to get clear of the throw
};

static Refusal reason_not_to(const Sim *sim, int squad, const Directive *order) {
    Doorway way;
    bool is_found =
        approach_find_way(sim, order, &way) && (order->kind != ORDER_SMASH || way.breakable);
    Refusal refusal =
        order->kind == ORDER_PLANT ? throw_find_gear(sim, squad, order->item, CHARGES, &(int){0})
        : is_found && order->item[0]
            ? throw_find_gear(sim, squad, order->item, THROWABLES | CHARGES, &(int){0})
            : REFUSAL_NONE;
    if (refusal || !is_found) {
        return refusal ? refusal : REFUSAL_NOTHING;
    }
    return way.breakable || !approach_has_charge(sim, order) ? REFUSAL_NONE
           : way.door == NOBODY                              ? REFUSAL_NOTHING
           : doors_takes_a_charge(sim, way.door)             ? REFUSAL_NONE
                                                             : REFUSAL_NO_USE;
}

static bool check(Sim *sim, int squad, Directive *order) {
    Refusal refusal = reason_not_to(sim, squad, order);
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, squad, refusal);
    } else if (order->kind != ORDER_BREACH) {
        tasks_pick_nearest(sim, squad, order);
    }
    return !refusal;
}

static void go_in(Sim *sim, Task *task, const Party *party) {
    if (task->order.kind != ORDER_BREACH) {
        approach_end(sim, task, REFUSAL_NONE);
        return;
    }
    const Doorway *way = &task->breach.way;
    Party file = approach_in_order(sim, *party, way->centre);
    Vec2 places[MAX_SQUAD_SOLDIERS];
    stack_places_inside(sim, way, &file, places);
    for (int i = 0; i < file.count; i++) {
        int soldier = file.soldiers[i];
        float berth = sim->bodies[soldier].radius + 0.1f;
        const Vec2 through[] = {doorway_outside(way, berth, 0), doorway_inside(way, berth, 0),
                                places[i]};
        walk_through(sim, soldier, through, COUNT_OF(through));
    }
    approach_next_step(sim, task, BREACH_ENTER);
}

// Only the opener may be in the way of the blast, since it goes straight back to its shelter.
static Refusal try_to_throw_in(Sim *sim, const Breach *breach, int soldier, int gear) {
    const Gear *sort = &sim->armoury.gear[gear];
    Vec2 from = sim->bodies[soldier].at;
    Vec2 aim = stack_aim(sim, &breach->way, from, sort);
    bool goes_in = vec2_dot(vec2_sub(aim, breach->way.centre), breach->way.inward) > 0;
    if (!goes_in || soldier_is_stunned(sim, soldier) || !throw_has_line(sim, from, sort, aim) ||
        !grenades_have_room(sim)) {
        return REFUSAL_OUT_OF_REACH;
    }
    if (throw_endanger(sim, soldier, sort, aim, breach->opener)) {
        return REFUSAL_FRIEND_NEAR;
    }
    throw_let_go(sim, soldier, gear, aim);
    return REFUSAL_NONE;
}

// The opener throws, unless it has no line and another has. False while it is worth waiting for a
// better moment.
static bool throw_in(Sim *sim, Task *task, const Party *party) {
    const Breach *breach = &task->breach;
    int gear;
    Refusal refusal = throw_find_gear(sim, task->squad, task->order.item, THROWABLES, &gear);
    if (!refusal) {
        refusal = try_to_throw_in(sim, breach, breach->opener, gear);
        for (int i = 0; refusal == REFUSAL_OUT_OF_REACH && i < party->count; i++) {
            refusal = try_to_throw_in(sim, breach, party->soldiers[i], gear);
        }
        if (refusal && sim->age < breach->since + LONGEST_HOLD_TICKS) {
            return false;
        }
    }
    if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, task->squad, refusal);
    }
    return true;
}

static void smash(Sim *sim, const Breach *breach) {
    const Doorway *way = &breach->way;
    Sides seeing = fog_sides_seeing(sim, (Box){way->centre, way->centre}, ALL_SIDES);
    breakables_open(sim, way);
    sim_emit(sim, (Event){EVENT_SMASHED, .by = body_id(sim, breach->opener),
                          .squad = (uint32_t)sim->soldiers[breach->opener].squad, .at = way->centre,
                          .hidden_from = (Sides)~seeing});
}

// With a charge, they go in empty-handed if the way has been opened meanwhile.
static void open_up(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    bool has_charge = approach_has_charge(sim, &task->order);
    bool is_shut = approach_is_shut(sim, &breach->way);
    bool throws = task->order.item[0] && !has_charge;
    if ((is_shut || throws) && !approach_step_up(sim, task, party)) {
        return;
    }
    if (has_charge && is_shut) {
        approach_next_step(sim, task, BREACH_PLANT);
        return;
    }
    if (is_shut && breach->way.breakable) {
        smash(sim, breach);
    }
    if (breach->way.door != NOBODY && !doors_open(sim, breach->way.door, breach->opener)) {
        approach_end(sim, task, REFUSAL_NONE);
    } else if (!throws) {
        go_in(sim, task, party);
    } else if (throw_in(sim, task, party)) {
        walk_to(sim, breach->opener, MOTION_MARCH, breach->shelter);
        approach_next_step(sim, task, BREACH_WAIT);
    }
}

static void plant(Sim *sim, Task *task) {
    Breach *breach = &task->breach;
    int gear;
    Refusal refusal = throw_find_gear(sim, task->squad, task->order.item, CHARGES, &gear);
    if (refusal) {
        approach_end(sim, task, refusal);
    } else if (task_of(sim, breach->opener) != task || soldier_is_stunned(sim, breach->opener) ||
               !approach_is_shut(sim, &breach->way)) {
        approach_next_step(sim, task, BREACH_READY);
    } else if (sim->age >= breach->since + ticks_from_seconds(sim->armoury.gear[gear].fuse) &&
               grenades_have_room(sim)) {
        breach->charge = charges_plant(sim, breach->opener, gear, &breach->way, &task->order);
        walk_to(sim, breach->opener, MOTION_MARCH, breach->shelter);
        approach_next_step(sim, task, BREACH_WAIT);
    }
}

// A charge that could not be paid for has gone, and has left the way shut.
static void wait_for_the_bang(Sim *sim, Task *task, const Party *party) {
    Breach *breach = &task->breach;
    if (!approach_has_charge(sim, &task->order)) {
        if (sim->age > breach->since + LONGEST_STEP_TICKS ||
            !grenades_are_pending(sim, task->squad)) {
            go_in(sim, task, party);
        }
        return;
    }
    const Grenade *charge = &sim->grenades->all[breach->charge];
    task->is_ready =
        !walk_anyone_marches(sim, party) && !order_may_go(sim, task->squad, &task->order);
    if (charge->is_live && charge->squad == task->squad &&
        sim->armoury.gear[charge->gear].kind == GEAR_CHARGE) {
        approach_face(sim, party, doorway_inside(&breach->way, 2, 0));
    } else if (approach_is_shut(sim, &breach->way)) {
        approach_end(sim, task, REFUSAL_NONE);
    } else {
        go_in(sim, task, party);
    }
}

// Once all are in, they go after any enemy there who is out of their reach.
static void clear_the_room(Sim *sim, Task *task, const Party *party) {
    const Doorway *way = &task->breach.way;
    Vec2 inside = doorway_inside(way, 1, 0);
    int enemy = foes_nearest(sim, task->squad, (Circle){inside, CLEARS_WITHIN});
    bool is_in_the_room =
        body_is_soldier(sim, enemy) && raycast_clear(&sim->map, inside, sim->bodies[enemy].at);
    bool is_fighting = sim->age < sim->squads[task->squad]->fighting_until;
    if (is_in_the_room && !is_fighting) {
        task->order.rule = &ATTACK_MOVE_RULE;
        task->order.vector = sim->bodies[enemy].at;
        tasks_head_for(sim, task, party, enemy);
    } else if (!is_in_the_room || sim->age > task->breach.since + LONGEST_STEP_TICKS) {
        approach_face(sim, party, doorway_inside(way, 4, 0));
        approach_end(sim, task, REFUSAL_NONE);
    }
}

// A charge is fixed before the go-code, and waits for it by itself.
static void step(Sim *sim, Task *task) {
    Party party = task_party(sim, task);
    Breach *breach = &task->breach;
    if (breach->step < BREACH_READY) {
        approach_step(sim, task, &party);
    } else if (breach->step == BREACH_PLANT) {
        plant(sim, task);
    } else if (breach->step == BREACH_WAIT) {
        wait_for_the_bang(sim, task, &party);
    } else if (breach->step == BREACH_ENTER && !walk_anyone_marches(sim, &party)) {
        clear_the_room(sim, task, &party);
    }
    if (task->order.members && breach->step == BREACH_READY) {
        approach_face(sim, &party, doorway_inside(&breach->way, 2, 0));
        if (order_may_go(sim, task->squad, &task->order) ||
            (approach_has_charge(sim, &task->order) && approach_is_shut(sim, &breach->way))) {
            approach_next_step(sim, task, BREACH_OPEN);
        }
    }
    if (task->order.members && breach->step == BREACH_OPEN) {
        open_up(sim, task, &party);
    }
}

#define OPENING                                                                      \
    .check = check, .start = approach_start, .step = step, .sees_to_its_code = true, \
    .picks_places = true, .takes_stairs = true

const OrderRule BREACH_RULE = {
    OPENING,
    .precedence = PRECEDENCE_REPLACES,
    .shuns_cover = true, // the nearest would be back outside
    .opens_fire = true,
};

const OrderRule OPEN_RULE = {OPENING, .precedence = PRECEDENCE_ASIDE};
