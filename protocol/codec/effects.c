#include "protocol/codec/effects.h"
#include "protocol/types/armoury.h"

#include <string.h>

enum {
    SHOT_NUMBERS = 8, // these two are without the gear, which is left out if it is the first
    HIT_NUMBERS = 5,
    PLAN_HEAD_NUMBERS = 4
};

// Takes an item, which is a count and then that many numbers.
static bool take_item(Ints *list, Ints *item) {
    if (list->count < 1 || list->values[0] < 0 || list->values[0] >= list->count) {
        return false;
    }
    *item = (Ints){list->values + 1, .count = list->values[0]};
    *list = (Ints){item->values + item->count, .count = list->count - item->count - 1};
    return true;
}

static int32_t *put_point(int32_t *out, Vec2 point) {
    out[0] = position_to_steps(point.x);
    out[1] = position_to_steps(point.y);
    return out + 2;
}

static Vec2 get_point(const int32_t *in) {
    return position_from_steps(int_clamp(in[0], -MAX_POSITION, MAX_POSITION),
                               int_clamp(in[1], -MAX_POSITION, MAX_POSITION));
}

int effect_write(const Event *event, Tick now, int32_t *numbers) {
    int32_t *out = numbers + 1;
    *out++ = (int32_t)event->type;
    *out++ = ticks_between(event->tick, now);
    *out++ = (int32_t)event->by;
    *out++ = (int32_t)event->on;
    if (event->type == EVENT_SHOT) {
        out = put_point(put_point(out, event->at), vec2_sub(event->to, event->at));
    } else {
        *out++ = (int32_t)event->amount;
    }
    if (event->gear != 0) {
        *out++ = (int32_t)event->gear;
    }
    numbers[0] = (int32_t)(out - numbers) - 1;
    return numbers[0] + 1;
}

bool effect_read(Ints *list, Tick now, Event *event) {
    Ints item;
    if (!take_item(list, &item) || item.count < HIT_NUMBERS) {
        return false;
    }
    const int32_t *in = item.values;
    bool is_shot = in[0] == EVENT_SHOT && item.count >= SHOT_NUMBERS;
    int gear_place = is_shot ? SHOT_NUMBERS : HIT_NUMBERS;
    *event = (Event){(uint32_t)in[0],
                     now - (uint32_t)in[1],
                     (EntityId)in[2],
                     (EntityId)in[3],
                     .amount = is_shot ? 0 : (uint32_t)in[4],
                     .gear = item.count > gear_place ? (uint32_t)in[gear_place] : 0};
    if (is_shot) {
        event->at = get_point(&in[4]);
        event->to = vec2_add(event->at, get_point(&in[6]));
    }
    return is_shot || in[0] == EVENT_HIT;
}

int plan_write(const SoldierPlan *plan, int32_t *numbers) {
    numbers[1] = (int32_t)plan->id;
    numbers[2] = (int32_t)plan->foe;
    int32_t *out = put_point(numbers + 3, plan->slot);
    for (int i = 0; i < plan->point_count; i++) {
        out = put_point(out, plan->points[i]);
    }
    numbers[0] = (int32_t)(out - numbers) - 1;
    return numbers[0] + 1;
}

bool plan_read(Ints *list, SoldierPlan *plan) {
    Ints item;
    if (!take_item(list, &item) || item.count < PLAN_HEAD_NUMBERS) {
        return false;
    }
    *plan = (SoldierPlan){.id = (EntityId)item.values[0],
                          .foe = (EntityId)item.values[1],
                          .slot = get_point(&item.values[2]),
                          .point_count =
                              int_min((item.count - PLAN_HEAD_NUMBERS) / 2, MAX_PLAN_POINTS)};
    for (int i = 0; i < plan->point_count; i++) {
        plan->points[i] = get_point(&item.values[PLAN_HEAD_NUMBERS + 2 * i]);
    }
    return true;
}
