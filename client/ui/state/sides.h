// Whose an entity is.
#pragma once

#include "protocol/types/view.h"

static inline bool entity_is_in_squad(const ViewEntity *entity, uint32_t squad) {
    return entity->kind == KIND_SOLDIER && entity->squad == squad;
}
