#include "client/core/playback.h"

#include "common/base/alloc.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RARE 1e-4          // a run of losses less likely than this is not worth waiting for
#define LOSS_MEMORY 200    // snapshots
#define MOST_BEND 0.15     // of normal speed; more would be seen
#define SETTLE_SECONDS 0.6 // an error shrinks by e in this time, so it never overshoots
#define JUMP_SECONDS 0.4   // further behind than this, catching up would take too long

Timeline timeline_make(uint32_t tick_rate, uint32_t snapshot_rate) {
    Timeline timeline = {.ticks_per_second = tick_rate};
    timeline_set_snapshot_rate(&timeline, snapshot_rate);
    return timeline;
}

void timeline_set_snapshot_rate(Timeline *timeline, uint32_t snapshot_rate) {
    timeline->interval = ceil(timeline->ticks_per_second / snapshot_rate);
}

static double own_clock(const Timeline *timeline, Micros now) {
    return micros_to_seconds(now - timeline->origin) * timeline->ticks_per_second;
}

// In ticks: one interval to have something to move towards, and more for those that may be lost.
static double cushion_of(const Timeline *timeline) {
    double lost_in_a_row = timeline->loss > RARE ? log(RARE) / log(fmin(timeline->loss, 0.5)) : 0;
    return (1.4 + fmax(1.2, fmin(lost_in_a_row, 3.1))) * timeline->interval;
}

static void note_loss(Timeline *timeline, int gap_ticks) {
    double lost = fmin(floor((gap_ticks - 1) / timeline->interval), 4);
    timeline->loss += (lost - (lost + 1) * timeline->loss) / LOSS_MEMORY;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void note_lateness(Timeline *timeline, Micros now) {
    // Of several read at one moment, only the newest says anything about the network: the others
    // may have been lying in the socket while this program was stalled.
    timeline->sample_count += timeline->sample_count == 0 || now != timeline->last_arrival;
    timeline->lateness[(timeline->sample_count - 1) % TIMELINE_SAMPLES] =
        own_clock(timeline, now) - timeline->newest;
    if (timeline->sample_count > 2 * TIMELINE_SAMPLES) {
        timeline->sample_count -= TIMELINE_SAMPLES;
    }
    timeline->last_arrival = now;
    double sorted[TIMELINE_SAMPLES];
    int count = int_min(timeline->sample_count, TIMELINE_SAMPLES);
    memcpy(sorted, timeline->lateness, sizeof sorted);
    qsort(sorted, (size_t)count, sizeof *sorted, compare_doubles);
    timeline->usual_lateness = sorted[count * 9 / 10];
}

void timeline_on_snapshot(Timeline *timeline, Tick tick, Micros now) {
    if (!timeline->started) {
        timeline->started = true;
        timeline->origin = timeline->last_frame = now;
        timeline->shown = -cushion_of(timeline);
    } else if (tick_is_after(tick, timeline->newest_tick)) {
        note_loss(timeline, ticks_between(timeline->newest_tick, tick));
        timeline->newest += ticks_between(timeline->newest_tick, tick);
    } else {
        return;
    }
    timeline->newest_tick = tick;
    note_lateness(timeline, now);
}

void timeline_advance(Timeline *timeline, Micros now) {
    if (!timeline->started) {
        return;
    }
    double elapsed = own_clock(timeline, now) - own_clock(timeline, timeline->last_frame);
    timeline->last_frame = now;
    double cushion = cushion_of(timeline);
    double wanted = own_clock(timeline, now) - timeline->usual_lateness - cushion;
    double behind = (wanted - timeline->shown - elapsed) / timeline->ticks_per_second;
    double step = elapsed * (1 + fmax(-MOST_BEND, fmin(behind / SETTLE_SECONDS, MOST_BEND)));
    // Running out of snapshots, it slows down smoothly instead of stopping dead at the newest.
    double ahead = timeline->newest - timeline->shown;
    timeline->shown += fmin(step, ahead * (1 - exp(-1.5 * elapsed / timeline->interval)));

    double catch_up = fmin(wanted, timeline->newest - cushion);
    if (catch_up - timeline->shown > JUMP_SECONDS * timeline->ticks_per_second ||
        elapsed > JUMP_SECONDS * timeline->ticks_per_second) {
        timeline->shown = fmax(timeline->shown, catch_up);
    }
}

enum {
    TRACK_SAMPLES = 32
}; // a second at the full rate

typedef struct Sample {
    double time;
    Sprite sprite;
} Sample;

struct Track {
    int first, count; // in the ring, oldest first
    double gone_at;   // when it left the view; infinite while it is in it
    Sample samples[TRACK_SAMPLES];
};

void playback_reset(Playback *playback, uint32_t tick_rate, uint32_t snapshot_rate) {
    if (!playback->pool) {
        playback->pool = ALLOC(Track, MAX_SPRITES);
        playback->tracks = ALLOC(Track *, MAX_SPRITES);
        playback->merging = ALLOC(Track *, MAX_SPRITES);
        playback->spare = ALLOC(Track *, MAX_SPRITES);
        playback->sprites = ALLOC(Sprite, MAX_SPRITES);
    }
    playback->timeline = timeline_make(tick_rate, snapshot_rate);
    playback->track_count = playback->sprite_count = 0;
    for (playback->spare_count = 0; playback->spare_count < MAX_SPRITES; playback->spare_count++) {
        playback->spare[playback->spare_count] =
            &playback->pool[MAX_SPRITES - 1 - playback->spare_count];
    }
}

void playback_free(Playback *playback) {
    free(playback->pool);
    free(playback->tracks);
    free(playback->merging);
    free(playback->spare);
    free(playback->sprites);
    *playback = (Playback){0};
}

static Sample *sample_at(Track *track, int nth) {
    return &track->samples[(track->first + nth) % TRACK_SAMPLES];
}

static uint32_t slot_of(Track *track) {
    return sample_at(track, 0)->sprite.entity.slot;
}

static void drop_oldest(Track *track) {
    track->first = (track->first + 1) % TRACK_SAMPLES;
    track->count--;
}

static void add_sample(Track *track, const ViewEntity *entity, const Timeline *timeline) {
    double time = timeline_time_of(timeline, entity->tick);
    Sample *last = track->count ? sample_at(track, track->count - 1) : NULL;
    if (last && time <= last->time) {
        return;
    }
    // An update that was deferred too long finds the sprite waiting at its last place. It sets off
    // from there now, a little fast, instead of jumping to where it would have got to.
    if (last && last->time < timeline->shown && timeline->shown < time) {
        last->time = timeline->shown;
    }
    if (track->count == TRACK_SAMPLES) {
        drop_oldest(track);
    }
    *sample_at(track, track->count++) =
        (Sample){time, {*entity, view_entity_position(entity), (float)entity->facing / 256}};
}

// Keeps a track that is out of view until it has been shown to its end, if there is room.
static void keep_departed(Playback *playback, Track *track, int *kept, int *room) {
    track->gone_at = fmin(track->gone_at, playback->timeline.newest);
    if (track->gone_at > playback->timeline.shown && *room > 0) {
        playback->merging[(*kept)++] = track;
        --*room;
    } else {
        playback->spare[playback->spare_count++] = track;
    }
}

// The first pass frees tracks, so that the second never runs out.
static void retire_tracks(Playback *playback, const View *view) {
    int kept = 0;
    int room = MAX_SPRITES - MAX_VIEW_ENTITIES;
    for (int i = 0, cursor = 0; i < playback->track_count; i++) {
        Track *track = playback->tracks[i];
        if (view_seek(view, &cursor, slot_of(track))) {
            playback->merging[kept++] = track;
        } else {
            keep_departed(playback, track, &kept, &room);
        }
    }
    playback->track_count = kept;
}

void playback_add_view(Playback *playback, const View *view, Micros now) {
    timeline_on_snapshot(&playback->timeline, view->tick, now);
    retire_tracks(playback, view);
    int old = 0;
    int count = 0;
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        while (old < playback->track_count && slot_of(playback->merging[old]) < entity->slot) {
            playback->tracks[count++] = playback->merging[old++];
        }
        bool known = old < playback->track_count && slot_of(playback->merging[old]) == entity->slot;
        Track *track = known ? playback->merging[old++] : playback->spare[--playback->spare_count];
        if (!known || track->gone_at <= playback->timeline.shown) {
            track->first = track->count = 0;
        }
        track->gone_at = INFINITY;
        add_sample(track, entity, &playback->timeline);
        playback->tracks[count++] = track;
    }
    while (old < playback->track_count) {
        playback->tracks[count++] = playback->merging[old++];
    }
    playback->track_count = count;
}

// A respawn or a reused slot is a jump: the sprite stays put, and then is elsewhere.
static Sprite sprite_at(Track *track, double time) {
    while (track->count > 1 && sample_at(track, 1)->time <= time) {
        drop_oldest(track);
    }
    const Sample *from = sample_at(track, 0);
    const Sample *to = sample_at(track, 1);
    Sprite sprite = from->sprite;
    if (track->count > 1 && time > from->time &&
        view_entity_continues(&sprite.entity, &to->sprite.entity)) {
        float fraction = (float)((time - from->time) / (to->time - from->time));
        float turn = to->sprite.facing - sprite.facing;
        sprite.at = vec2_lerp(sprite.at, to->sprite.at, fraction);
        sprite.facing += (turn - roundf(turn)) * fraction;
    }
    return sprite;
}

void playback_advance(Playback *playback, Micros now) {
    timeline_advance(&playback->timeline, now);
    playback->sprite_count = 0;
    for (int i = 0; i < playback->track_count; i++) {
        if (playback->timeline.shown < playback->tracks[i]->gone_at) {
            playback->sprites[playback->sprite_count++] =
                sprite_at(playback->tracks[i], playback->timeline.shown);
        }
    }
}

static int compare_slot(const void *slot, const void *sprite) {
    return (int)*(const uint32_t *)slot - (int)((const Sprite *)sprite)->entity.slot;
}

const Sprite *playback_find(const Playback *playback, EntityId id) {
    uint32_t slot = entity_slot(id);
    const Sprite *sprite = playback->sprite_count
                               ? bsearch(&slot, playback->sprites, (size_t)playback->sprite_count,
                                         sizeof *sprite, compare_slot)
                               : NULL;
    return sprite && view_entity_id(&sprite->entity) == id ? sprite : NULL;
}
