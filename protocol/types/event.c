#include "protocol/types/event.h"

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
        [REFUSAL_INTERRUPTED] = "interrupted",
        [REFUSAL_NOT_READY] = "not_ready",
        [REFUSAL_LENT] = "lent",
    };
    return refusal < REFUSAL_COUNT ? NAMES[refusal] : "unknown";
}
