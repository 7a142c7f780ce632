// The rule of each kind of order. Those that are over in a moment are here, and the rest have a
// file each.
#include "common/base/text.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/casualties.h"
#include "server/sim/labour.h"
#include "server/sim/objects/usage.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"
#include "server/sim/recovery.h"

static void stop(Sim *sim, int squad, const Directive *order) {
    tasks_release(sim, sim->squads[squad], order->members);
}

static void set_fire_mode(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members | order->fallen);
    for (int i = 0; i < party.count; i++) {
        sim->soldiers[party.soldiers[i]].weapon.forbidden = order->choice == FIRE_HOLD;
        sim->soldiers[party.soldiers[i]].weapon.next_look = 0;
    }
}

static void set_pace(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members | order->fallen);
    for (int i = 0; i < party.count; i++) {
        uint8_t *stance = &sim->bodies[party.soldiers[i]].stance;
        *stance =
            (uint8_t)((*stance & ~STANCE_QUIET) | (order->choice == PACE_QUIET ? STANCE_QUIET : 0));
    }
}

static void drop(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members);
    for (int i = 0; i < party.count; i++) {
        casualties_put_down(sim, party.soldiers[i]);
    }
}

static void set_shape(Sim *sim, int squad, const Directive *order) {
    sim->squads[squad]->shape = (Shape)order->choice;
    tasks_reform(sim, squad, order->members);
}

static void face(Sim *sim, int squad, const Directive *order) {
    int first = party_of(sim->squads[squad], order->members).soldiers[0];
    sim->soldiers[first].facing = vec2_unit(order->vector);
}

static void interact(Sim *sim, int squad, const Directive *order) {
    (void)order;
    Cell aimed;
    int leader = squad_leader(sim, sim->squads[squad]);
    objects_use(sim, leader, objects_designate(sim, leader, &aimed));
}

static void choose(Sim *sim, int squad, const Directive *order) {
    sim_request(sim, (Request){REQUEST_ANSWER, squad, .answer = (int)order->choice});
}

// The last of them whose hands are free, and by preference one who has no orders; or NOBODY.
static int choose_healer(const Sim *sim, const Party *party) {
    int healer = NOBODY;
    for (int i = 0; i < party->count; i++) {
        int soldier = party->soldiers[i];
        bool is_better = healer == NOBODY || task_of(sim, healer) || !task_of(sim, soldier);
        healer = is_better && soldier_has_its_hands_free(sim, soldier) ? soldier : healer;
    }
    return healer;
}

// The world says why not, if a medkit would do nothing.
static void use(Sim *sim, int number, const Directive *order) {
    Squad *squad = sim->squads[number];
    Request request = {REQUEST_ITEM, .squad = number, .at = order->vector};
    TEXT_COPY(request.item, order->item);
    if (sim->rules.heal_time == 0 ||
        armoury_find_gear(&sim->armoury, order->item, REMEDIES) == NO_GEAR ||
        squad_carries(squad, order->item) == 0 || !sim_can_heal(sim, number)) {
        sim_request(sim, request);
        return;
    }
    Party party = party_of(squad, order->members);
    int healer = choose_healer(sim, &party);
    if (healer == NOBODY) {
        sim_emit_for_squad(sim, EVENT_REFUSED, number, REFUSAL_INTERRUPTED);
    } else if (!squad->labour.ends || squad->labour.object) {
        tasks_release(sim, squad, tasks_member_bit(squad, healer));
        labour_begin(sim, healer, 0, ticks_from_seconds(sim->rules.heal_time), request);
    }
}

static void give(Sim *sim, int squad, const Directive *order) {
    Request request = {REQUEST_GIVE, squad, .receiver = (int)(order->subject % MAX_SQUADS),
                       .count = (int)order->count};
    TEXT_COPY(request.item, order->item);
    sim_request(sim, request);
}

static void give_go_code(Sim *sim, int squad, const Directive *order) {
    int first = party_of(sim->squads[squad], order->members).soldiers[0];
    sim->go_given[sim->bodies[first].team][order->code] = sim->age;
    sim_emit(sim, (Event){EVENT_GO, .by = body_id(sim, first), .squad = (uint32_t)squad,
                          .amount = order->code, .at = sim->bodies[first].at});
}

#define RULE(...) (&(const OrderRule){__VA_ARGS__})

static const OrderRule *const RULES[ORDER_KIND_COUNT] = {
    [ORDER_MOVE] = &MOVE_RULE,
    [ORDER_ATTACK_MOVE] = &ATTACK_MOVE_RULE,
    [ORDER_ATTACK] = &ATTACK_RULE,
    [ORDER_HOLD] = RULE(.start = stop, .precedence = PRECEDENCE_REPLACES, .holds_ground = true),
    [ORDER_STOP] = RULE(.start = stop, .precedence = PRECEDENCE_REPLACES),
    [ORDER_FIRE] = RULE(.start = set_fire_mode),
    [ORDER_FORMATION] = RULE(.start = set_shape),
    [ORDER_STEER] = &STEER_RULE,
    [ORDER_FACE] = RULE(.start = face, .needs = NEEDS_THE_FIRST),
    [ORDER_INTERACT] = RULE(.start = interact, .needs = NEEDS_THE_LEADER),
    [ORDER_INTERACT_AT] = &INTERACT_AT_RULE,
    [ORDER_CHOOSE] = RULE(.start = choose),
    [ORDER_USE] = RULE(.start = use, .needs = NEEDS_ANYONE),
    [ORDER_THROW] = &THROW_RULE,
    [ORDER_BREACH] = &BREACH_RULE,
    [ORDER_GO] = RULE(.start = give_go_code, .sees_to_its_code = true),
    [ORDER_GIVE] = RULE(.start = give, .needs = NEEDS_ANYONE),
    [ORDER_PEEK] = &PEEK_RULE,
    [ORDER_PLANT] = &OPEN_RULE,
    [ORDER_SMASH] = &OPEN_RULE,
    [ORDER_CARRY] = &CARRY_RULE,
    [ORDER_DROP] = RULE(.start = drop),
    [ORDER_PACE] = RULE(.start = set_pace),
    [ORDER_WATCH] = &WATCH_RULE,
    [ORDER_SUPPRESS] = &SUPPRESS_RULE,
    [ORDER_CLEAR] = RULE(.clears_queue = true),
};

const OrderRule *order_rule(OrderKind kind) {
    return RULES[kind];
}
