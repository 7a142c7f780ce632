// Whose an entity is.
#pragma once

#include "protocol/types/view.h"

// All players are of team 0.
static inline bool entity_is_enemy(const ViewEntity *entity) {
    return entity->kind == KIND_TARGET || entity->team != 0;
}

static inline bool entity_is_in_squad(const ViewEntity *entity, uint32_t squad) {
    return kind_is_soldier(entity->kind) && entity->squad == squad;
}
