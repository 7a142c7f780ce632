// Whose an entity is.
#pragma once

#include "protocol/types/view.h"

// Team 0 is always the viewer's side. Grenades and smoke are nobody's friend or enemy.
static inline bool entity_is_enemy(const ViewEntity *entity) {
    return entity->kind == KIND_TARGET || (kind_is_soldier(entity->kind) && entity->team != 0);
}

static inline bool entity_is_friend(const ViewEntity *entity) {
    return kind_is_soldier(entity->kind) && entity->team == 0;
}

static inline bool entity_is_in_squad(const ViewEntity *entity, uint32_t squad) {
    return kind_is_soldier(entity->kind) && entity->squad == squad;
}
