// Where each soldier is in its stride, worked out from how far it has been seen to move.
#pragma once

#include "client/core/playback.h"

typedef struct Gait {
    EntityId id;
    Vec2 at, heading;
    float phase;  // in turns
    float vigour; // from 0, standing, to 1
} Gait;

// Zeroed is ready. Two whose slots clash only lose their stride.
typedef struct Gaits {
    Gait all[MAX_SPRITES];
} Gaits;

void gaits_update(Gaits *gaits, const Playback *playback, float seconds);

static inline const Gait *gaits_of(const Gaits *gaits, const ViewEntity *entity) {
    return &gaits->all[entity->slot % MAX_SPRITES];
}
