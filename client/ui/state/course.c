#include "client/ui/state/course.h"

#include "client/ui/state/sides.h"

#include <string.h>

#define PASSED_WITHIN 1.2f
#define ORDER_LATENCY SECOND // a squad that has not moved by then has not taken the order

void course_note_order(Course *course, const Order *order, const Selection *selection, Micros now) {
    bool has_place = order_kind_has_point(order->kind) && order->kind != ORDER_THROW;
    bool replaces = has_place || order->kind == ORDER_STEER || order->kind == ORDER_HOLD ||
                    order->kind == ORDER_STOP;
    course->count = replaces && !order->queue ? 0 : course->count;
    if (has_place && course->count < MAX_QUEUED_ORDERS) {
        course->orders[course->count++] = *order;
        course->selection = *selection;
        course->given = now;
    }
}

static bool has_lost_quarry(const Order *order, const Playback *playback) {
    const Sprite *quarry = playback_find(playback, order->subject);
    return order->subject && (!quarry || quarry->entity.hp == 0);
}

void course_skip(Course *course) {
    if (course->count > 0) {
        memmove(course->orders, course->orders + 1, (size_t)--course->count * sizeof(Order));
    }
}

// A breach is over only once its go has been given, and a thing is used from beside it.
static bool has_done(const Sprite *soldier, const Order *order) {
    return !view_entity_go_code(&soldier->entity) &&
           vec2_within(soldier->at, order->vector,
                       order->kind == ORDER_INTERACT_AT ? 1.5f * PASSED_WITHIN : PASSED_WITHIN);
}

const Sprite *course_follow(Course *course, const Playback *playback, uint32_t squad, Micros now) {
    const Sprite *first = NULL;
    bool is_busy = now - course->given < ORDER_LATENCY;
    bool has_arrived = course->count > 0 && has_lost_quarry(course->orders, playback);
    for (int i = playback->sprite_count - 1; course->count > 0 && i >= 0; i--) {
        const Sprite *sprite = &playback->sprites[i];
        const ViewEntity *entity = &sprite->entity;
        if (entity_is_in_squad(entity, squad) && entity->hp > 0 &&
            selection_has(&course->selection, view_entity_id(entity))) {
            first = sprite;
            is_busy |= view_entity_go_code(entity) ||
                       (entity->state != STATE_IDLE && entity->state != STATE_HOLDING &&
                        entity->state != STATE_STUCK);
            has_arrived |= has_done(sprite, course->orders);
        }
    }
    course->count = first && is_busy ? course->count : 0;
    if (has_arrived) {
        course_skip(course);
    }
    return course->count > 0 ? first : NULL;
}

void course_clear(Course *course) {
    course->count = 0;
}
