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
    EVENT_INTERACTED,  // `squad` used `subject`, an object of the family `amount`, and read `text`
    EVENT_TRAVELLED,   // `squad` went through a portal to the map `subject`
    EVENT_REFUSED,     // what `squad` tried with `subject` came to nothing; `amount` is the Refusal
    EVENT_GAINED,      // its player has `amount` more of the item `subject`
    EVENT_SPENT,       // or that much less
    EVENT_DIALOGUE,    // its player's dialogue has begun, moved on or ended
    EVENT_TYPE_COUNT,
} EventType;

typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_NOTHING, // there is nothing there to use
    REFUSAL_OUT_OF_REACH,
    REFUSAL_LOCKED,    // `text` may say how to open it
    REFUSAL_BROKEN,    // it refers to something that the world does not have
    REFUSAL_NOT_SAVED, // the save could not be written, so it did not happen
    REFUSAL_FULL,      // the inventory has no room
    REFUSAL_NO_ANSWER, // that answer is not on offer, or no longer
    REFUSAL_NO_ITEM,
    REFUSAL_NO_USE,   // the item would do nothing
    REFUSAL_LEFT_MAP, // the order was for a map that the squad has left
    REFUSAL_COUNT,
} Refusal;

// As JSON and the client's catalogues spell it.
const char *refusal_name(uint32_t refusal);

typedef struct Event {
    uint32_t type; // an EventType
    Tick tick;
    EntityId by, on;
    uint32_t squad; // the squad of `by`, or the one that the event is about
    uint32_t amount;
    uint32_t weapon; // KIND_RIFLE or KIND_BLADE
    Vec2 at, to;
    const char *subject, *text;      // not owned; NULL is the same as empty
    bool by_is_hidden, on_is_hidden; // by the fog; these never leave the server
} Event;

// Effects are many and only worth having on time, so they travel unreliably with the snapshot.
static inline bool event_is_effect(const Event *event) {
    return event->type == EVENT_SHOT || event->type == EVENT_HIT;
}

// Whether only the squad's own player is told.
static inline bool event_is_private(const Event *event) {
    return event->type >= EVENT_UNREACHABLE;
}
