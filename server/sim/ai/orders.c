#include "server/sim/ai/orders.h"

#include "common/base/text.h"
#include "server/sim/ai/breach.h"
#include "server/sim/ai/errands.h"
#include "server/sim/ai/foes.h"
#include "server/sim/ai/formation.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/ai/throws.h"
#include "server/sim/ai/walk.h"
#include "server/sim/fog.h"
#include "server/sim/objects.h"
#include "server/sim/outbox.h"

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

// The rest are settings and deeds of a moment, which leave the soldiers doing what they were.
static bool replaces_others(OrderKind kind) {
    return order_kind_has_point(kind) || kind == ORDER_HOLD || kind == ORDER_STOP ||
           kind == ORDER_STEER;
}

static void apply_to_soldier(Sim *sim, int index, const Directive *order, bool leads) {
    Soldier *soldier = &sim->soldiers[index];
    if (order->kind == ORDER_FIRE) {
        soldier->weapon.forbidden = order->choice == FIRE_HOLD;
        soldier->weapon.next_look = 0;
    } else if (order->kind == ORDER_FACE && leads) {
        soldier->facing = vec2_unit(order->vector);
    } else if (replaces_others(order->kind) && order->kind != ORDER_THROW) {
        soldier->holds_ground = order->kind == ORDER_HOLD;
    }
}

static void ask_the_world(Sim *sim, int number, const Directive *order) {
    Request request = {
        order->kind == ORDER_USE    ? REQUEST_ITEM
        : order->kind == ORDER_GIVE ? REQUEST_GIVE
                                    : REQUEST_ANSWER,
        number, (int)(order->kind == ORDER_GIVE ? order->subject % MAX_SQUADS : order->choice),
        .count = (int)order->count};
    TEXT_COPY(request.item, order->item);
    sim_request(sim, request);
}

static void give_go_code(Sim *sim, int leader, uint32_t code) {
    sim->go_given[sim->bodies[leader].team][code] = sim->age;
    sim_emit(sim, (Event){EVENT_GO, .by = body_id(sim, leader),
                          .squad = (uint32_t)sim->soldiers[leader].squad, .amount = code,
                          .at = sim->bodies[leader].at});
}

static void start(Sim *sim, int number, const Directive *order, int quarry) {
    Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    for (int i = 0; i < party.count; i++) {
        apply_to_soldier(sim, party.soldiers[i], order, i == 0);
    }
    if (order->kind == ORDER_THROW) {
        throws_start(sim, number, order);
    } else if (order->kind == ORDER_BREACH) {
        breach_start(sim, number, order);
    } else if (order->kind == ORDER_GO) {
        give_go_code(sim, party.soldiers[0], order->code);
    } else if (order->kind == ORDER_FORMATION) {
        squad->shape = (Shape)order->choice;
        tasks_reform(sim, number, order->members);
    } else if (order->kind == ORDER_HOLD || order->kind == ORDER_STOP) {
        tasks_release(sim, squad, order->members);
    } else if (order->kind == ORDER_INTERACT) {
        Cell aimed;
        int leader = squad_leader(sim, squad);
        objects_use(sim, leader, objects_designate(sim, leader, &aimed));
    } else if (order->kind == ORDER_INTERACT_AT) {
        errand_start(sim, number, order);
    } else if (order->kind == ORDER_CHOOSE || order->kind == ORDER_USE ||
               order->kind == ORDER_GIVE) {
        ask_the_world(sim, number, order);
    } else if (replaces_others(order->kind) && !tasks_repeat(sim, number, order)) {
        tasks_start(sim, number, order, quarry);
    }
}

// An attack picks its enemy when it starts, not when it is queued. Where there are camps and no
// enemy is known to be near the point, the squad goes to see: the answer must not say what the fog
// hides.
static Rejection find_quarry(const Sim *sim, int number, Directive *order, int *quarry) {
    if (order->kind == ORDER_ATTACK && order->subject) {
        *quarry = body_of_id(sim, order->subject);
        bool is_known = body_is_alive(sim, *quarry) &&
                        sim->bodies[*quarry].team != squad_team(sim, number) &&
                        fog_shows(sim, number, *quarry);
        return is_known ? REJECTION_NONE : REJECTION_NO_ENEMY;
    }
    bool has_fog = sim->roll.camp_count > 0 || sim->has_teams || sim_has_rivals(sim);
    Circle area = {order->vector, has_fog ? sim->rules.weapon_range : INFINITY};
    *quarry = order->kind == ORDER_ATTACK ? foes_nearest(sim, number, area) : NOBODY;
    if (order->kind == ORDER_ATTACK && has_fog && *quarry == NOBODY) {
        order->kind = ORDER_ATTACK_MOVE;
    }
    return order->kind == ORDER_ATTACK && *quarry == NOBODY ? REJECTION_NO_ENEMY : REJECTION_NONE;
}

static void reject(Sim *sim, int squad, uint32_t kind, uint32_t ref, Rejection rejection) {
    sim_emit(sim, (Event){EVENT_REJECTED, .squad = (uint32_t)squad, .amount = rejection,
                          .number = ref, .subject = order_kind_name(kind)});
}

// The last checks, which are made when its turn has come. They may narrow it to fewer soldiers.
static bool can_start(Sim *sim, int number, Directive *order, int *quarry) {
    Rejection rejection = find_quarry(sim, number, order, quarry);
    Refusal refusal = order->kind == ORDER_BREACH ? breach_check(sim, number, order) : REFUSAL_NONE;
    if (rejection) {
        reject(sim, number, order->kind, order->ref, rejection);
    } else if (refusal) {
        sim_emit_for_squad(sim, EVENT_REFUSED, number, refusal);
    }
    return !rejection && !refusal &&
           (order->kind != ORDER_THROW || throws_choose(sim, number, order));
}

// A breach waits at its door. Any other order waits where it is, in the queue.
static bool waits_for_code(const Sim *sim, int number, const Directive *order) {
    return order->kind != ORDER_BREACH && order->kind != ORDER_GO &&
           !order_may_go(sim, number, order);
}

// What is done on the spot waits until whoever is to do it has come round.
static bool waits_for_senses(const Sim *sim, int number, const Directive *order) {
    const Squad *squad = sim->squads[number];
    Party party = party_of(squad, order->members);
    bool are_all_stunned = true;
    for (int i = 0; i < party.count; i++) {
        are_all_stunned &= soldier_is_stunned(sim, party.soldiers[i]);
    }
    switch (order->kind) {
    case ORDER_INTERACT:
        return soldier_is_stunned(sim, squad_leader(sim, squad));
    case ORDER_FACE:
        return soldier_is_stunned(sim, party.soldiers[0]);
    case ORDER_INTERACT_AT:
    case ORDER_USE:
    case ORDER_GIVE:
        return are_all_stunned;
    default:
        return false;
    }
}

static bool must_wait(const Sim *sim, int number, const Directive *order) {
    return !order->members || waits_for_code(sim, number, order) ||
           waits_for_senses(sim, number, order);
}

static Rejection accept(Sim *sim, int number, const Order *order) {
    Squad *squad = sim->squads[number];
    Directive directive = {(OrderKind)order->kind,  order->vector,
                           .choice = order->choice, .facing = vec2_unit(order->facing),
                           .code = order->code,     .subject = order->subject,
                           .count = order->count,   .ref = order->ref,
                           .given = sim->age};
    TEXT_COPY(directive.item, order->item);
    Rejection rejection =
        order_is_valid(order) ? look_up_members(sim, squad, order, &directive) : REJECTION_INVALID;
    bool is_for_later = replaces_others(directive.kind) && directive.kind != ORDER_STEER &&
                        squad_standing(sim, squad);
    if (rejection || (!directive.members && !is_for_later)) {
        return rejection;
    }
    bool waits = must_wait(sim, number, &directive);
    if (waits && !order->queue && replaces_others(directive.kind)) {
        tasks_unqueue(squad, directive.members | directive.fallen);
        tasks_release(sim, squad, directive.members);
    }
    int quarry;
    if (order->queue || waits) {
        if (squad->queued == MAX_QUEUED_ORDERS) {
            return REJECTION_QUEUE_FULL;
        }
        squad->queue[squad->queued++] = directive;
    } else if (can_start(sim, number, &directive, &quarry)) {
        bool replaces = replaces_others(directive.kind) && directive.kind != ORDER_THROW;
        tasks_unqueue(squad, replaces ? directive.members | directive.fallen : 0);
        start(sim, number, &directive, quarry);
    }
    return REJECTION_NONE;
}

void orders_give(Sim *sim, int squad, const Order *order) {
    Rejection rejection = accept(sim, squad, order);
    if (rejection) {
        reject(sim, squad, order->kind, order->ref, rejection);
    }
}

int orders_awaited_code(const Sim *sim, int soldier) {
    const Squad *squad = squad_of(sim, soldier);
    if (sim->soldiers[soldier].task != NO_TASK) {
        const Task *task = task_of(sim, soldier);
        return task->order.kind == ORDER_BREACH && task->breach.step == BREACH_READY
                   ? (int)task->order.code
                   : 0;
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

static Members those_reviving(const Sim *sim, const Squad *squad) {
    Members members = 0;
    for (int i = 0; i < squad->count; i++) {
        const Soldier *soldier = &sim->soldiers[squad->soldiers[i]];
        members |= (Members)(sim->age < soldier->busy_until &&
                             sim->soldiers[soldier->patient].helped_ticks > 0)
                   << i;
    }
    return members;
}

void orders_start_queued(Sim *sim, int number) {
    Squad *squad = sim->squads[number];
    Members passed_over = 0;
    int kept = 0;
    for (int i = 0; i < squad->queued; i++) {
        Directive order = squad->queue[i];
        order.members |= order.fallen & squad_standing(sim, squad);
        order.fallen &= ~order.members;
        int quarry;
        if (order.members & (passed_over | tasks_busy(squad) | those_reviving(sim, squad)) ||
            must_wait(sim, number, &order)) {
            passed_over |= order.members;
            squad->queue[kept++] = order;
        } else if (can_start(sim, number, &order, &quarry)) {
            start(sim, number, &order, quarry);
        }
    }
    squad->queued = kept;
}
