#include "protocol/types/view.h"

const ViewEntity *view_find(const View *view, EntityId id) {
    int low = 0;
    for (int high = view->count; low < high;) {
        int middle = (low + high) / 2;
        if (view->entities[middle].slot < entity_slot(id)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < view->count && view_entity_id(&view->entities[low]) == id;
    return found ? &view->entities[low] : NULL;
}

uint32_t view_checksum(const View *view) {
    uint32_t sum = 0;
    for (int i = 0; i < view->count; i++) {
        sum += view_entity_hash(&view->entities[i]);
    }
    return sum;
}

const char *soldier_state_name(uint32_t state) {
    static const char *const NAMES[STATE_COUNT] = {"idle",        "moving",   "waiting", "yielding",
                                                   "positioning", "fighting", "holding", "stuck",
                                                   "down",        "reviving"};
    return state < STATE_COUNT ? NAMES[state] : "unknown";
}

const char *hold_reason_name(uint32_t reason) {
    static const char *const NAMES[HOLD_REASON_COUNT] = {"none",   "range",   "wall",
                                                         "friend", "ordered", "doomed"};
    return reason < HOLD_REASON_COUNT ? NAMES[reason] : "unknown";
}

const char *alarm_stage_name(uint32_t stage) {
    static const char *const NAMES[ALARM_STAGE_COUNT] = {NULL, "quiet", "wary", "calling",
                                                         "raised"};
    return stage < ALARM_STAGE_COUNT ? NAMES[stage] : NULL;
}
