// Where to draw each entity now. Every entity has a track of its own, because in a crowd each is
// updated at its own times. The timeline is the delayed clock that they are all played by.
#pragma once

#include "common/base/tick.h"
#include "common/os/clock.h"
#include "protocol/types/view.h"

enum {
    TIMELINE_SAMPLES = 64
};

// Times on it are in ticks since the first snapshot, so they do not wrap.
typedef struct Timeline {
    double ticks_per_second, interval; // the latter in ticks, between snapshots
    bool started;
    Micros origin, last_arrival, last_frame;
    Tick newest_tick;
    double newest, shown;

    double lateness[TIMELINE_SAMPLES]; // of recent snapshots: arrival on our clock, less their tick
    int sample_count;
    double usual_lateness; // that nine in ten beat
    double loss;           // the share of snapshots that lately did not come, or came out of order
} Timeline;

Timeline timeline_make(uint32_t tick_rate, uint32_t snapshot_rate);

void timeline_set_snapshot_rate(Timeline *timeline, uint32_t snapshot_rate);

// Snapshots come in order of tick; one that does not is ignored.
void timeline_on_snapshot(Timeline *timeline, Tick tick, Micros now);

// Moves `shown` on to the frame at `now`.
void timeline_advance(Timeline *timeline, Micros now);

static inline double timeline_time_of(const Timeline *timeline, Tick tick) {
    return timeline->newest - ticks_between(tick, timeline->newest_tick);
}

// How far the picture is behind the newest snapshot, in seconds.
static inline double timeline_delay(const Timeline *timeline) {
    return (timeline->newest - timeline->shown) / timeline->ticks_per_second;
}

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
