#include "client/bot/roam.h"

#include "common/map/collide.h"

enum {
    GOAL_TRIES = 32
};

#define NEAREST_GOAL 3.0f // any nearer, and it would have arrived already
#define FARTHEST_GOAL 20.0f
#define ERRAND_CHANCE 0.15f

static Vec2 choose_goal(Rng *rng, const Session *session, Vec2 from) {
    for (int i = 0; i < GOAL_TRIES; i++) {
        float dx = rng_between(rng, -FARTHEST_GOAL, FARTHEST_GOAL);
        float dy = rng_between(rng, -FARTHEST_GOAL, FARTHEST_GOAL);
        Vec2 goal = vec2_add(from, vec2(dx, dy));
        if (!vec2_within(from, goal, NEAREST_GOAL) &&
            !collide_touches(&session->map, goal,
                             session_armoury(session)->units[USUAL_GUNNER].radius)) {
            return goal;
        }
    }
    return from;
}

// Any living target in view, each as likely as the next. NULL if there is none.
static const ViewEntity *choose_target(Rng *rng, const View *view) {
    const ViewEntity *chosen = NULL;
    for (int i = 0, seen = 0; i < view->count; i++) {
        if (view->entities[i].kind == KIND_TARGET && view->entities[i].hp > 0 &&
            rng_below(rng, ++seen) == 0) {
            chosen = &view->entities[i];
        }
    }
    return chosen;
}

static Order choose_order(Rng *rng, const Session *session, const ViewEntity *leader) {
    static const OrderKind MIX[] = {
        ORDER_ATTACK,      ORDER_ATTACK,      ORDER_ATTACK, ORDER_ATTACK, ORDER_ATTACK_MOVE,
        ORDER_ATTACK_MOVE, ORDER_ATTACK_MOVE, ORDER_MOVE,   ORDER_MOVE,   ORDER_MOVE,
        ORDER_FORMATION,   ORDER_STEER,       ORDER_HOLD,   ORDER_STOP};
    Order order = {.kind = MIX[rng_below(rng, COUNT_OF(MIX))]};
    const ViewEntity *target =
        order.kind == ORDER_ATTACK ? choose_target(rng, &session->mirror.view) : NULL;
    if (target) {
        order.vector = view_entity_position(target);
    } else if (order.kind <= ORDER_ATTACK) {
        order.kind = order.kind == ORDER_ATTACK ? ORDER_ATTACK_MOVE : order.kind;
        order.vector = choose_goal(rng, session, view_entity_position(leader));
        order.queue = rng_chance(rng, 0.1f);
    } else if (order.kind == ORDER_STEER) {
        order.vector = vec2_compass(rng_below(rng, 16));
    } else if (order.kind == ORDER_FORMATION) {
        order.choice = (uint32_t)rng_below(rng, SHAPE_COUNT);
    }
    return order;
}

static bool choose_errand(Rng *rng, const Level *level, Order *order) {
    int seen = 0;
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if ((object->family == FAMILY_PORTAL || object->family == FAMILY_CHEST) &&
            rng_below(rng, ++seen) == 0) {
            *order = (Order){ORDER_INTERACT_AT, .vector = object->at};
        }
    }
    return seen > 0;
}

void roam(Roamer *roamer, Session *session) {
    if (session->phase != SESSION_PLAYING || session->now < roamer->next_order) {
        return;
    }
    const ViewEntity *leader = session_leader(session);
    if (!leader) {
        return;
    }
    Order order = choose_order(&roamer->rng, session, leader);
    bool has_errand = roamer->uses_objects && rng_chance(&roamer->rng, ERRAND_CHANCE) &&
                      choose_errand(&roamer->rng, &session->level, &order);
    session_send(session, &(Message){.type = MESSAGE_ORDER, .order = order});
    bool takes_time = has_errand || order.kind <= ORDER_ATTACK;
    roamer->next_order =
        session->now + (takes_time ? 3000 + rng_below(&roamer->rng, 4000) : 500) * MILLISECOND;
}
