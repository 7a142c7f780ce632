#include "protocol/types/view.h"

#include <assert.h>

#define X(constant, name, is_soldier, edition, stand_in)                       \
    static_assert((edition) <= NEWEST_EDITION, name ": raise NEWEST_EDITION"); \
    static_assert((edition) == FIRST_EDITION || (stand_in) < (constant),       \
                  name ": its stand-in must be of an earlier row");
ENTITY_KINDS(X)
#undef X

#define X(type, name, largest, edition, ...) \
    static_assert((edition) <= NEWEST_EDITION, #name ": raise NEWEST_EDITION");
ENTITY_FIELDS(X)
#undef X

typedef struct KindRow {
    const char *name;
    int edition;
    EntityKind stand_in;
} KindRow;

static const KindRow KINDS[KIND_COUNT] = {
#define X(constant, name, is_soldier, edition, stand_in) {name, edition, stand_in},
    ENTITY_KINDS(X)
#undef X
};

uint32_t kind_for_edition(uint32_t kind, int edition) {
    while (kind < KIND_COUNT && KINDS[kind].edition > edition) {
        kind = KINDS[kind].stand_in;
    }
    return kind;
}

void view_entity_limit_to_edition(ViewEntity *entity, int edition) {
    entity->kind = (uint8_t)kind_for_edition(entity->kind, edition);
#define X(type, name, largest, since, ...) entity->name = (since) > edition ? 0 : entity->name;
    ENTITY_FIELDS(X)
#undef X
}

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

const char *entity_kind_name(uint32_t kind) {
    return kind < KIND_COUNT ? KINDS[kind].name : "unknown";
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
