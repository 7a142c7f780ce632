#include "client/ui/state/course.h"

#include "client/ui/state/sides.h"

#include <string.h>

#define PASSED_WITHIN 1.2f
#define ORDER_LATENCY SECOND // a squad that has not moved by then has not taken the order

void course_note_order(Course *course, const Order *order, const Selection *selection, Micros now) {
    bool replaces = order_kind_has_point(order->kind) || order->kind == ORDER_STEER ||
                    order->kind == ORDER_HOLD || order->kind == ORDER_STOP;
    course->count = replaces && !order->queue ? 0 : course->count;
    if (order_kind_has_point(order->kind) && course->count < MAX_QUEUED_ORDERS) {
        course->orders[course->count++] = *order;
        course->selection = *selection;
        course->given = now;
    }
}

const Sprite *course_follow(Course *course, const Playback *playback, uint32_t squad, Micros now) {
    const Sprite *first = NULL;
    bool is_busy = now - course->given < ORDER_LATENCY;
    for (int i = playback->sprite_count - 1; course->count > 0 && i >= 0; i--) {
        const Sprite *sprite = &playback->sprites[i];
        if (entity_is_in_squad(&sprite->entity, squad) && sprite->entity.hp > 0 &&
            selection_has(&course->selection, view_entity_id(&sprite->entity))) {
            first = sprite;
            is_busy |= sprite->entity.state != STATE_IDLE;
        }
    }
    course->count = first && is_busy ? course->count : 0;
    if (course->count > 0 && vec2_within(first->at, course->orders[0].vector, PASSED_WITHIN)) {
        memmove(course->orders, course->orders + 1, (size_t)--course->count * sizeof(Order));
    }
    return course->count > 0 ? first : NULL;
}

void course_clear(Course *course) {
    course->count = 0;
}
