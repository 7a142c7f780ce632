#include "server/sim/orders/orders.h"

#include "common/base/text.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/orders/rule.h"
#include "server/sim/orders/stairs.h"
#include "server/sim/outbox.h"
#include "server/sim/state.h"

static Rejection look_up_members(const Sim *sim, const Squad *squad, const Order *order,
                                 Directive *directive) {
    Members named = order->soldier_count == 0 ? (1u << squad->count) - 1 : 0;
    for (uint32_t i = 0; i < order->soldier_count; i++) {
        Members bit = tasks_member_bit(squad, body_of_id(sim, order->soldiers[i]));
        if (!bit) {
            return REJECTION_NOT_YOURS;
        }
        named |= bit;
    }
    directive->members = named & squad_standing(sim, squad);
    directive->fallen = named & ~directive->members;
    return REJECTION_NONE;
}

static bool passes_check(Sim *sim, int squad, Directive *order) {
    return !order->rule->check || order->rule->check(sim, squad, order);
}

static void start(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members);
    for (int i = 0; order->rule->precedence == PRECEDENCE_REPLACES && i < party.count; i++) {
        sim->soldiers[party.soldiers[i]].holds_ground = order->rule->holds_ground;
    }
    Directive rest = *order;
    rest.members &= order->rule->takes_stairs ? ~stairs_send_up(sim, squad, order) : ~0u;
    if (rest.members && order->rule->start) {
        order->rule->start(sim, squad, &rest);
    }
}

static bool waits_for_code(const Sim *sim, int number, const Directive *order) {
    return !order->rule->sees_to_its_code && !order_may_go(sim, number, order);
}

static bool waits_for_senses(const Sim *sim, int number, const Directive *order) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    bool are_all_stunned = true;
    for (int i = 0; i < party.count; i++) {
        are_all_stunned &= soldier_is_stunned(sim, party.soldiers[i]);
    }
    switch (order->rule->needs) {
    case NEEDS_THE_LEADER:
        return soldier_is_stunned(sim, squad_leader(sim, squad));
    case NEEDS_THE_FIRST:
        return soldier_is_stunned(sim, party.soldiers[0]);
    case NEEDS_ANYONE:
        return are_all_stunned;
    default:
        return false;
    }
}

static bool must_wait(const Sim *sim, int number, const Directive *order) {
    return !order->members || waits_for_code(sim, number, order) ||
           waits_for_senses(sim, number, order);
}

static Directive directive_for(const Sim *sim, const Order *order) {
    Directive directive = {(OrderKind)order->kind,  order_rule((OrderKind)order->kind),
                           order->vector,           order->vector,
                           .choice = order->choice, .facing = vec2_unit(order->facing),
                           .code = order->code,     .subject = order->subject,
                           .count = order->count,   .ref = order->ref,
                           .given = sim->age};
    TEXT_COPY(directive.item, order->item);
    return directive;
}

static bool has_room_for(const Squad *squad, Members members) {
    bool has_room = squad->queued < MAX_SQUAD_ORDERS;
    for (; has_room && squad->queued >= MAX_QUEUED_ORDERS && members; members &= members - 1) {
        int count = 0;
        for (int i = 0; i < squad->queued; i++) {
            count += ((squad->queue[i].members | squad->queue[i].fallen) & members & -members) != 0;
        }
        has_room = count < MAX_QUEUED_ORDERS;
    }
    return has_room;
}

static Rejection accept(Sim *sim, int number, const Order *order) {
    Squad *squad = sim->squads[number];
    Directive directive = directive_for(sim, order);
    const OrderRule *rule = directive.rule;
    Rejection rejection = look_up_members(sim, squad, order, &directive);
    bool keeps_for_the_fallen = rule->precedence && !rule->is_driven && squad_standing(sim, squad);
    if (rejection || (!directive.members && !keeps_for_the_fallen)) {
        return rejection;
    }
    Members named = directive.members | directive.fallen;
    bool waits = must_wait(sim, number, &directive);
    if (waits && !order->queue && rule->precedence) {
        tasks_unqueue(squad, named);
        tasks_release(sim, squad, directive.members);
    }
    if (order->queue || waits) {
        if (!has_room_for(squad, named)) {
            return REJECTION_QUEUE_FULL;
        }
        squad->queue[squad->queued++] = directive;
    } else if (passes_check(sim, number, &directive)) {
        tasks_unqueue(squad,
                      rule->precedence == PRECEDENCE_REPLACES || rule->clears_queue ? named : 0);
        start(sim, number, &directive);
    }
    return REJECTION_NONE;
}

void orders_give(Sim *sim, int squad, const Order *order) {
    Rejection rejection = order_is_valid(order) ? accept(sim, squad, order) : REJECTION_INVALID;
    if (rejection) {
        sim_emit(sim, event_rejected(squad, order->kind, order->ref, rejection));
    }
}

int orders_awaited_code(const Sim *sim, int soldier) {
    const Squad *squad = squad_of(sim, soldier);
    const Task *task = task_of(sim, soldier);
    if (task && !task->order.rule->lasts) {
        return task->is_ready ? (int)task->order.code : 0;
    }
    for (int i = 0; i < squad->queued; i++) {
        if (squad->queue[i].members & tasks_member_bit(squad, soldier)) {
            return waits_for_code(sim, sim->soldiers[soldier].squad, &squad->queue[i])
                       ? (int)squad->queue[i].code
                       : 0;
        }
    }
    return 0;
}

static Members those_at_work(const Sim *sim, const Squad *squad) {
    Members members = 0;
    for (int i = 0; i < squad->count; i++) {
        const Soldier *soldier = &sim->soldiers[squad->soldiers[i]];
        bool is_reviving =
            sim->age < soldier->busy_until && sim->soldiers[soldier->patient].helped_ticks > 0;
        members |=
            (Members)(is_reviving || (squad->labour.ends &&
                                      squad->labour.soldier == body_id(sim, squad->soldiers[i])))
            << i;
    }
    return members;
}

static void start_queued(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    Members passed_over = 0;
    int kept = 0;
    for (int i = 0; i < squad->queued; i++) {
        Directive order = squad->queue[i];
        order.members |= order.fallen & squad_standing(sim, squad);
        order.fallen &= ~order.members;
        if (order.members & (passed_over | tasks_busy(squad) | those_at_work(sim, squad)) ||
            must_wait(sim, number, &order) ||
            i - kept == MAX_QUEUED_ORDERS) { // the last, for the room in the outbox
            passed_over |= order.members;
            squad->queue[kept++] = order;
        } else if (passes_check(sim, number, &order)) {
            start(sim, number, &order);
        }
    }
    squad->queued = kept;
}

void orders_step(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    for (Task *task = squad->tasks; task < squad->tasks + squad->task_top; task++) {
        if (task->order.members) {
            task->order.rule->step(sim, task);
        }
    }
    start_queued(sim, number);
}

// One whose go has been given waits for it no longer.
static Order order_of(const Sim *sim, int number, const Directive *given, bool is_queued) {
    Order order = {given->kind, given->point,   given->choice, is_queued, .facing = given->facing,
                   given->code, given->subject, given->count,  given->ref};
    TEXT_COPY(order.item, given->item);
    order.code = given->kind != ORDER_GO && order_may_go(sim, number, given) ? 0 : order.code;
    Party party = party_of(sim->squads[number], given->members | given->fallen);
    for (int i = 0; i < party.count; i++) {
        order.soldiers[order.soldier_count++] = body_id(sim, party.soldiers[i]);
    }
    return order;
}

static bool is_planned(const Task *task) {
    return task->order.members && !task->order.rule->is_driven;
}

int sim_list_orders(const Sim *sim, int number, Order *orders) {
    const Squad *squad = sim->squads[number];
    int count = 0;
    for (const Task *task = squad->tasks; task < squad->tasks + squad->task_top; task++) {
        if (is_planned(task)) {
            orders[count++] = order_of(sim, number, &task->order, false);
        }
    }
    for (int i = 0; i < squad->queued; i++) {
        orders[count++] = order_of(sim, number, &squad->queue[i], true);
    }
    return count;
}

// Each keeps its place from one call to the next, since they are in order of number.
int sim_list_planners(const Sim *sim, int number, int squads[MAX_PLANS_SHOWN]) {
    const Squad *own = sim->squads[number];
    if (own->count == 0) {
        return 0;
    }
    const Body *leader = &sim->bodies[own->soldiers[__builtin_ctz(squad_standing(sim, own) |
                                                                  1u << (own->count - 1))]];
    int count = 1;
    squads[0] = number;
    Nearby near = pointgrid_near(&sim->grids.soldiers, leader->at, 2 * VIEW_RADIUS);
    for (int i, looked = 0;
         count < MAX_PLANS_SHOWN && looked < MAX_VIEW_ENTITIES && nearby_next(&near, &i);
         looked++) {
        int other = sim->soldiers[i].squad;
        if (sim->bodies[i].kind == KIND_SOLDIER && sim->bodies[i].team == leader->team &&
            other != number && !squad_is_camp(sim, other) && sim->squads[other]->soldiers[0] == i) {
            int place = count++;
            for (; place > 1 && squads[place - 1] > other; place--) {
                squads[place] = squads[place - 1];
            }
            squads[place] = other;
        }
    }
    return count;
}
