#include "protocol/codec/effects.h"
#include "protocol/types/armoury.h"

#include <string.h>

enum {
    SHOT_NUMBERS = 8,
    HIT_NUMBERS = 6,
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

// Gear is named only if it is not what the kind of its bearer suggests.
static uint32_t usual_gear(uint32_t kind) {
    return kind == KIND_BLADE ? USUAL_FENCER : USUAL_GUNNER;
}

// One packing serves readers of every edition, so a later kind of weapon comes last, where older
// readers do not look, and its stand-in has the usual place.
static int32_t *put_blow(int32_t *out, const Event *hit) {
    uint32_t stand_in = kind_for_edition(hit->weapon, FIRST_EDITION);
    bool names_gear = hit->gear != usual_gear(hit->weapon);
    *out++ = (int32_t)stand_in;
    *out++ = (int32_t)hit->amount;
    if (stand_in != hit->weapon || names_gear) {
        *out++ = (int32_t)hit->weapon;
    }
    if (names_gear) {
        *out++ = (int32_t)hit->gear;
    }
    return out;
}

static uint32_t get_weapon(Ints hit) {
    bool knows_last = hit.count > HIT_NUMBERS && (uint32_t)hit.values[HIT_NUMBERS] < KIND_COUNT;
    return (uint32_t)hit.values[knows_last ? HIT_NUMBERS : 4];
}

int effect_write(const Event *event, Tick now, int32_t *numbers) {
    int32_t *out = numbers + 1;
    *out++ = (int32_t)event->type;
    *out++ = ticks_between(event->tick, now);
    *out++ = (int32_t)event->by;
    *out++ = (int32_t)event->on;
    if (event->type == EVENT_SHOT) {
        out = put_point(put_point(out, event->at), vec2_sub(event->to, event->at));
        if (event->gear != USUAL_GUNNER) {
            *out++ = (int32_t)event->gear;
        }
    } else {
        out = put_blow(out, event);
    }
    numbers[0] = (int32_t)(out - numbers) - 1;
    return numbers[0] + 1;
}

bool effect_read(Ints *list, Tick now, Event *event) {
    for (Ints item; take_item(list, &item);) {
        const int32_t *in = item.values;
        bool shot = item.count >= SHOT_NUMBERS && in[0] == EVENT_SHOT;
        if (!shot && !(item.count >= HIT_NUMBERS && in[0] == EVENT_HIT)) {
            continue;
        }
        *event = (Event){.type = (uint32_t)in[0],
                         .tick = now - (uint32_t)in[1],
                         .by = (EntityId)in[2],
                         .on = (EntityId)in[3],
                         .weapon = shot ? KIND_RIFLE : get_weapon(item),
                         .amount = shot ? 0 : (uint32_t)in[5]};
        int gear_place = shot ? SHOT_NUMBERS : HIT_NUMBERS + 1;
        event->gear =
            item.count > gear_place ? (uint32_t)in[gear_place] : usual_gear(event->weapon);
        if (shot) {
            event->at = get_point(&in[4]);
            event->to = vec2_add(event->at, get_point(&in[6]));
        }
        return true;
    }
    return false;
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
