// Something that happened in one tick. The numbers of the enum are part of the protocol.
#pragma once

#include "protocol/types/order.h"
#include "protocol/types/view.h"

enum {
    EVERYONE = UINT16_MAX, // in place of a squad
};

// X(constant, name, Privacy). Recordings have these by number, so add rows at the end.
#define EVENT_TYPES(X)                                                                       \
    /* `by` fired from `at`; the bullet is aimed at `to` */                                  \
    X(EVENT_SHOT, "shot", PUBLIC)                                                            \
    /* `by` did `amount` of damage to `on` with `weapon` */                                  \
    X(EVENT_HIT, "hit", PUBLIC)                                                              \
    /* `on` died at the hands of `by` */                                                     \
    X(EVENT_KILLED, "killed", PUBLIC)                                                        \
    /* `on` is back */                                                                       \
    X(EVENT_RESPAWNED, "respawned", PUBLIC)                                                  \
    /* `squad` cannot get where it was sent, and goes as near as it can */                   \
    X(EVENT_UNREACHABLE, "unreachable", PRIVATE)                                             \
    /* soldiers of `squad` found the way blocked for good, and gave up */                    \
    X(EVENT_STUCK, "stuck", PRIVATE)                                                         \
    /* an order for `squad` was not carried out; `amount` is the Rejection */                \
    X(EVENT_REJECTED, "rejected", PRIVATE)                                                   \
    /* `squad` used `subject`, an object of the family `amount`, and read `text` */          \
    X(EVENT_INTERACTED, "interacted", PRIVATE)                                               \
    /* `squad` went through a portal to the map `subject` */                                 \
    X(EVENT_TRAVELLED, "travelled", PRIVATE)                                                 \
    /* what `squad` tried with `subject` came to nothing; `amount` is the Refusal */         \
    X(EVENT_REFUSED, "refused", PRIVATE)                                                     \
    /* its player has `amount` more of the item `subject`; `number` is 1 if from a chest */  \
    X(EVENT_GAINED, "gained", PRIVATE)                                                       \
    /* or that much less */                                                                  \
    X(EVENT_SPENT, "spent", PRIVATE)                                                         \
    /* its player's dialogue has begun, moved on or ended */                                 \
    X(EVENT_DIALOGUE, "dialogue", PRIVATE)                                                   \
    /* `by` threw `gear`, which is called `subject`, from `at` */                            \
    X(EVENT_THROWN, "thrown", PUBLIC)                                                        \
    /* and it went off at `at`, sparing the side `number` */                                 \
    X(EVENT_BLAST, "blast", PUBLIC)                                                          \
    /* the door `subject`, the map's object `number`, is now in the ObjectState `amount` */  \
    X(EVENT_DOOR, "door", PUBLIC)                                                            \
    /* `squad` gave the go-code `amount` */                                                  \
    X(EVENT_GO, "go", PUBLIC)                                                                \
    /* the hostile `by` has called the others */                                             \
    X(EVENT_ALARM, "alarm", PUBLIC)                                                          \
    /* the world has no unit `subject`, so those of `squad` play as the unit `text` */       \
    X(EVENT_REPLACED, "replaced", PRIVATE)                                                   \
    /* the last of `squad` has fallen */                                                     \
    X(EVENT_WIPED, "wiped", PRIVATE)                                                         \
    /* the map's script says `text`, to `squad` or to EVERYONE */                            \
    X(EVENT_ANNOUNCED, "announced", PUBLIC)                                                  \
    /* its game is over; `amount` is one more than the team that won, or zero */             \
    X(EVENT_ENDED, "ended", PUBLIC)                                                          \
    /* a friend's `squad` has found `amount` of `subject`, which the world calls `text` */   \
    X(EVENT_FOUND, "found", PUBLIC)                                                          \
    /* the object `on`, which is called `subject`, has been destroyed by `by` */             \
    X(EVENT_DESTROYED, "destroyed", PUBLIC)                                                  \
    /* the object `by`, which is called `subject`, has caught sight of `on`, of `squad` */   \
    X(EVENT_SPOTTED, "spotted", PUBLIC)                                                      \
    /* the object `on`, which is called `subject`, has lost its carrier, and lies at `at` */ \
    X(EVENT_DROPPED, "dropped", PUBLIC)                                                      \
    /* `by` has begun to use the object `on`, which takes `amount` ticks */                  \
    X(EVENT_USING, "using", PRIVATE)                                                         \
    /* `squad` has used the ability `subject` at `at`, and must wait `amount` ticks */       \
    X(EVENT_USED, "used", PRIVATE)                                                           \
    /* a script gives the Cue `amount`, at `at` and for `number` ms; `text` names a sound */ \
    X(EVENT_CUE, "cue", PUBLIC)                                                              \
    /* `on`, the soldier of rank `number` in `squad`, has bled out or has been left lying */ \
    X(EVENT_DIED, "died", PUBLIC)                                                            \
    /* or has been carried off the map */                                                    \
    X(EVENT_RESCUED, "rescued", PUBLIC)                                                      \
    /* `by` has picked up `on`, who has fallen */                                            \
    X(EVENT_CARRIED, "carried", PUBLIC)                                                      \
    /* the hostile `by` has noticed something at `at`: a `subject`, such as a body */        \
    X(EVENT_NOTICED, "noticed", PUBLIC)                                                      \
    /* the map's alarm is now at the AlarmStage `amount` */                                  \
    X(EVENT_ALERT, "alert", PUBLIC)                                                          \
    /* the lamp `on`, which is called `subject`, is now lit if `amount` is 1 */              \
    X(EVENT_SWITCHED, "switched", PUBLIC)                                                    \
    /* `by` has broken the window at `at` */                                                 \
    X(EVENT_SMASHED, "smashed", PUBLIC)

typedef enum EventType {
#define X(constant, ...) constant,
    EVENT_TYPES(X)
#undef X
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
    REFUSAL_NO_USE,      // the item would do nothing
    REFUSAL_LEFT_MAP,    // the order was for a map that the squad has left
    REFUSAL_FRIEND_NEAR, // a throw would hurt a friend
    REFUSAL_IN_THE_WAY,  // someone is in the doorway
    REFUSAL_NO_FRIEND,   // to give it to
    REFUSAL_INTERRUPTED, // before it had been used for long enough
    REFUSAL_NOT_READY,   // an ability is cooling down
    REFUSAL_COUNT,
} Refusal;

// As JSON and the client's catalogues spell it.
const char *refusal_name(uint32_t refusal);

// Allied teams make one side, which goes by the least of their numbers. This has a bit for each.
typedef uint32_t Sides;
#define ALL_SIDES ((1u << MAX_SIDES) - 1)

#define BY_A_SCRIPT UINT32_MAX // in place of gear

typedef struct Event {
    uint32_t type; // an EventType
    Tick tick;
    EntityId by, on;
    uint32_t squad; // the squad of `by`, or the one that the event is about
    uint32_t amount;
    uint32_t gear;   // what did it, by its place in the armoury; or BY_A_SCRIPT
    uint32_t number; // for a rejection, the order's `ref`
    Vec2 at, to;
    const char *subject, *text;        // not owned; NULL is the same as empty
    Sides hidden_from, by_hidden_from; // by the fog; these never leave the server
} Event;

// Effects are many and only worth having on time, so they travel unreliably with the snapshot.
static inline bool event_is_effect(const Event *event) {
    return event->type == EVENT_SHOT || event->type == EVENT_HIT;
}

static inline bool event_is_a_scripts(const Event *event) {
    return event->type == EVENT_ANNOUNCED || event->type == EVENT_ENDED || event->type == EVENT_CUE;
}

// Whether only the squad's own player is told.
static inline bool event_is_private(const Event *event) {
#define X(constant, name, privacy) &&((privacy) == PRIVATE || event->type != (constant))
    return true EVENT_TYPES(X);
#undef X
}

static inline Event event_rejected(int squad, uint32_t kind, uint32_t ref, Rejection rejection) {
    return (Event){EVENT_REJECTED, .squad = (uint32_t)squad, .amount = rejection, .number = ref,
                   .subject = order_form(kind)->name};
}
