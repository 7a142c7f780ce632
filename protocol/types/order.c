#include "protocol/types/order.h"

bool order_is_valid(const Order *order) {
    uint32_t choices = order->kind == ORDER_FIRE     ? FIRE_MODE_COUNT
                       : order->kind == ORDER_PACE   ? PACE_MODE_COUNT
                       : order->kind == ORDER_CHOOSE ? MAX_ANSWERS
                                                     : SHAPE_COUNT;
    return order->kind < ORDER_KIND_COUNT && order->code <= GO_CODES &&
           (order->kind != ORDER_GO || order->code > 0) && order->count <= MAX_ITEM_COUNT &&
           (order->kind != ORDER_GIVE || order->count > 0) &&
           (order->kind != ORDER_CLEAR || !(order->queue || order->code)) &&
           (order->kind != ORDER_WATCH || order->count <= 360) && order->choice < choices &&
           order->soldier_count <= MAX_SQUAD_SOLDIERS && fabsf(order->vector.x) <= MAX_COORDINATE &&
           fabsf(order->vector.y) <= MAX_COORDINATE && fabsf(order->facing.x) <= MAX_COORDINATE &&
           fabsf(order->facing.y) <= MAX_COORDINATE; // NaN fails these too
}

const OrderForm *order_form(uint32_t kind) {
    static const OrderForm FORMS[] = {
#define X(constant, ...) {__VA_ARGS__},
        ORDER_KINDS(X)
#undef X
            {"unknown", false, "", ""}};
    return &FORMS[kind < ORDER_KIND_COUNT ? kind : ORDER_KIND_COUNT];
}

const char *rejection_text(uint32_t rejection) {
    static const char *const TEXTS[REJECTION_COUNT] = {
        [REJECTION_NONE] = "accepted",
        [REJECTION_INVALID] = "a value is out of range",
        [REJECTION_NOT_YOURS] = "a soldier is not in this squad",
        [REJECTION_QUEUE_FULL] = "the squad's order queue is full",
        [REJECTION_TOO_FAST] = "sent too fast",
        [REJECTION_NO_ENEMY] = "there is no enemy to attack",
    };
    return rejection < REJECTION_COUNT ? TEXTS[rejection] : "refused";
}
