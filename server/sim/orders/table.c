// The rule of each kind of order. Those that are over in a moment are here, and the rest have a
// file each.
#include "common/base/text.h"
#include "server/sim/ai/tasks.h"
#include "server/sim/objects/usage.h"
#include "server/sim/orders/rule.h"
#include "server/sim/outbox.h"

static void stop(Sim *sim, int squad, const Directive *order) {
    tasks_release(sim, sim->squads[squad], order->members);
}

static void set_fire_mode(Sim *sim, int squad, const Directive *order) {
    Party party = party_of(sim->squads[squad], order->members);
    for (int i = 0; i < party.count; i++) {
        sim->soldiers[party.soldiers[i]].weapon.forbidden = order->choice == FIRE_HOLD;
        sim->soldiers[party.soldiers[i]].weapon.next_look = 0;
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

static void use(Sim *sim, int squad, const Directive *order) {
    Request request = {REQUEST_ITEM, .squad = squad, .at = order->vector};
    TEXT_COPY(request.item, order->item);
    sim_request(sim, request);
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
};

const OrderRule *order_rule(OrderKind kind) {
    return RULES[kind];
}
