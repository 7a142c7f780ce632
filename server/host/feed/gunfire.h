// A map's shots and hits of the last few ticks, which wait until everyone has had a snapshot. Each
// is packed once a tick, for all who see it.
#pragma once

#include "protocol/codec/message.h"
#include "server/sim/views.h"

enum {
    MAX_PENDING_EFFECTS = 16384 // more are dropped
};

typedef struct Gunfire {
    Event *events; // oldest first
    int count, capacity;
    struct PackedEffect *packed;
    PointGrid grid;
} Gunfire;

Gunfire gunfire_make(Vec2 extent);
void gunfire_free(Gunfire *gunfire);

// Each tick: forget, add, and pack.
void gunfire_forget_before(Gunfire *gunfire, Tick oldest);
void gunfire_add(Gunfire *gunfire, const Event *event);
void gunfire_pack(Gunfire *gunfire, Tick now);

// What is in sight since `last_sent` (NULL for all): the squad's own, and then others' while they
// fit the budget.
Ints gunfire_list(const Gunfire *gunfire, const Sight *sight, const Tick *last_sent, int budget,
                  uint8_t room[MAX_MESSAGE_BYTES]);
