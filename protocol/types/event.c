#include "protocol/types/event.h"

#include <assert.h>

#define X(constant, name, privacy, edition, stand_in)                          \
    static_assert((edition) <= NEWEST_EDITION, name ": raise NEWEST_EDITION"); \
    static_assert((int)(stand_in) < (int)(constant),                           \
                  name ": its stand-in must be of an earlier row");
EVENT_TYPES(X)
#undef X

typedef struct EventRow {
    int edition, stand_in;
} EventRow;

static const EventRow EVENTS[EVENT_TYPE_COUNT] = {
#define X(constant, name, privacy, edition, stand_in) {edition, stand_in},
    EVENT_TYPES(X)
#undef X
};

bool event_limit_to_edition(Event *event, int edition) {
    while (event->type < EVENT_TYPE_COUNT && EVENTS[event->type].edition > edition) {
        if (EVENTS[event->type].stand_in == NO_STAND_IN) {
            return false;
        }
        event->type = (uint32_t)EVENTS[event->type].stand_in;
    }
    event->weapon = kind_for_edition(event->weapon, edition);
    if (event->type == EVENT_REFUSED && event->amount > REFUSAL_LEFT_MAP &&
        edition < TACTICS_EDITION) {
        event->amount = REFUSAL_NO_USE;
    }
    return true;
}

const char *refusal_name(uint32_t refusal) {
    static const char *const NAMES[REFUSAL_COUNT] = {
        [REFUSAL_NONE] = "none",
        [REFUSAL_NOTHING] = "nothing",
        [REFUSAL_OUT_OF_REACH] = "out_of_reach",
        [REFUSAL_LOCKED] = "locked",
        [REFUSAL_BROKEN] = "broken",
        [REFUSAL_NOT_SAVED] = "not_saved",
        [REFUSAL_FULL] = "full",
        [REFUSAL_NO_ANSWER] = "no_answer",
        [REFUSAL_NO_ITEM] = "no_item",
        [REFUSAL_NO_USE] = "no_use",
        [REFUSAL_LEFT_MAP] = "left_map",
        [REFUSAL_FRIEND_NEAR] = "friend_near",
        [REFUSAL_IN_THE_WAY] = "in_the_way",
        [REFUSAL_NO_FRIEND] = "no_friend",
    };
    return refusal < REFUSAL_COUNT ? NAMES[refusal] : "unknown";
}
