// Where to draw each entity now. Every entity has a track of its own, because in a crowd each is
// updated at its own times.
#pragma once

#include "client/core/timeline.h"
#include "protocol/types/view.h"

// Those in view, and as many again that have left it but are still being shown.
enum {
    MAX_SPRITES = 2 * MAX_VIEW_ENTITIES
};

typedef struct Sprite {
    ViewEntity entity; // as last known at the time shown
    Vec2 at;
    float facing; // in turns, clockwise from +x
} Sprite;

typedef struct Track Track;

typedef struct Playback {
    Timeline timeline;
    Track *pool;
    Track **tracks, **merging, **spare; // the first are in use, in order of slot
    int track_count, spare_count;

    Sprite *sprites; // in order of slot, as of the last advance
    int sprite_count;
} Playback;

// Empties it, and allocates if it is still zeroed. Release with playback_free.
void playback_reset(Playback *playback, uint32_t tick_rate, uint32_t snapshot_rate);
void playback_free(Playback *playback);

void playback_add_view(Playback *playback, const View *view, Micros now);

// Works out the sprites for the frame at `now`.
void playback_advance(Playback *playback, Micros now);

// NULL if it is not being shown.
const Sprite *playback_find(const Playback *playback, EntityId id);
