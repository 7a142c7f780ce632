#include "server/host/feed/gunfire.h"

#include "protocol/codec/effects.h"
#include "protocol/codec/packed.h"

#include <string.h>

typedef struct PackedEffect {
    Tick tick;
    uint32_t squad;
    int size, count;
    uint8_t bytes[MAX_EFFECT_NUMBERS * LONGEST_PACKED_INT];
} PackedEffect;

static void grow(Gunfire *gunfire) {
    gunfire->capacity = int_max(64, 2 * gunfire->capacity);
    RESIZE(gunfire->events, gunfire->count, gunfire->capacity);
    RESIZE(gunfire->packed, 0, gunfire->capacity);
    pointgrid_reserve(&gunfire->grid, gunfire->capacity);
}

Gunfire gunfire_make(Vec2 extent) {
    Gunfire gunfire = {.grid = pointgrid_make(extent, VIEW_RADIUS / 2.0f, 0)};
    grow(&gunfire);
    return gunfire;
}

void gunfire_free(Gunfire *gunfire) {
    pointgrid_free(&gunfire->grid);
    FREE_ALL(gunfire->events, gunfire->packed);
}

void gunfire_forget_before(Gunfire *gunfire, Tick oldest) {
    int old = 0;
    while (old < gunfire->count && tick_is_after(oldest, gunfire->events[old].tick)) {
        old++;
    }
    gunfire->count -= old;
    memmove(gunfire->events, gunfire->events + old, (size_t)gunfire->count * sizeof(Event));
}

void gunfire_add(Gunfire *gunfire, const Event *event) {
    if (gunfire->count == MAX_PENDING_EFFECTS) {
        return;
    }
    if (gunfire->count == gunfire->capacity) {
        grow(gunfire);
    }
    gunfire->events[gunfire->count++] = *event;
}

void gunfire_pack(Gunfire *gunfire, Tick now) {
    pointgrid_clear(&gunfire->grid);
    for (int i = 0; i < gunfire->count; i++) {
        const Event *event = &gunfire->events[i];
        PackedEffect *packed = &gunfire->packed[i];
        int32_t numbers[MAX_EFFECT_NUMBERS];
        packed->tick = event->tick;
        packed->squad = event->squad;
        packed->count = effect_write(event, now, numbers);
        packed->size = ints_pack(numbers, packed->count, packed->bytes);
        pointgrid_add(&gunfire->grid, event->at, i);
    }
    pointgrid_sort(&gunfire->grid);
}

Ints gunfire_list(const Gunfire *gunfire, const Sight *sight, const Tick *last_sent, int budget,
                  uint8_t room[MAX_MESSAGE_BYTES]) {
    Ints list = {.packed = {room, 0}};
    uint64_t marks[MAX_PENDING_EFFECTS / 64 + 1];
    sight_mark(sight, 1, &gunfire->grid, marks, gunfire->count);
    for (int own = 1; own >= 0; own--) {
        Marked marked = marked_begin(marks, gunfire->count);
        for (int i; marked_next(&marked, &i);) {
            const PackedEffect *effect = &gunfire->packed[i];
            if ((effect->squad == sight->squad) != own ||
                (last_sent && !tick_is_after(effect->tick, *last_sent))) {
                continue;
            }
            if ((int)list.packed.size + effect->size > budget) {
                return list;
            }
            memcpy(room + list.packed.size, effect->bytes, sizeof effect->bytes);
            list.packed.size += (size_t)effect->size;
            list.count += effect->count;
        }
    }
    return list;
}
