// Something that happened in one tick. The numbers of the enum are part of the protocol.
#pragma once

#include "protocol/types/view.h"

typedef enum EventType {
    EVENT_SHOT,        // `by` fired from `at`; the bullet is aimed at `to`
    EVENT_HIT,         // `by` did `amount` of damage to `on` with `weapon`
    EVENT_KILLED,      // `on` died at the hands of `by`
    EVENT_RESPAWNED,   // `on` is back
    EVENT_UNREACHABLE, // `squad` cannot get where it was sent, and goes as near as it can
    EVENT_STUCK,       // soldiers of `squad` found the way blocked for good, and gave up
    EVENT_REJECTED,    // an order for `squad` was not carried out; `amount` is the Rejection
    EVENT_TYPE_COUNT,
} EventType;

typedef struct Event {
    uint32_t type; // an EventType
    Tick tick;
    EntityId by, on;
    uint32_t squad; // the squad of `by`, or the one that the event is about
    uint32_t amount;
    uint32_t weapon; // KIND_RIFLE or KIND_BLADE
    Vec2 at, to;
} Event;

// Effects are many and only worth having on time, so they travel unreliably with the snapshot.
static inline bool event_is_effect(const Event *event) {
    return event->type == EVENT_SHOT || event->type == EVENT_HIT;
}

// Whether only the squad's own player is told.
static inline bool event_is_private(const Event *event) {
    return event->type >= EVENT_UNREACHABLE && event->type <= EVENT_REJECTED;
}
