// Which of the player's soldiers the next order is for.
#pragma once

#include "client/core/playback.h"
#include "client/core/session.h"

// Zeroed is the whole squad.
typedef struct Selection {
    int count;
    EntityId ids[MAX_SQUAD_SOLDIERS];
} Selection;

// For one of the player's own soldiers.
bool selection_has(const Selection *selection, EntityId id);

void selection_clear(Selection *selection);

// To the whole squad, this is the first of a new selection.
void selection_add(Selection *selection, EntityId id);
void selection_set_one(Selection *selection, EntityId id);

// Each soldier in turn, and then all of them.
void selection_step(Selection *selection, const ViewEntity *const *squad, int count);

// Selects the player's standing soldiers within `margin` of the box with these opposite corners, or
// only the nearest of them if the box is a point. If there are none, it selects the whole squad.
void selection_pick(Selection *selection, const Session *session, const Playback *playback, Vec2 a,
                    Vec2 b, float margin, bool adds);

void selection_apply(const Selection *selection, Order *order);
