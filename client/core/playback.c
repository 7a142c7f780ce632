#include "client/core/playback.h"

#include "common/base/alloc.h"

#include <string.h>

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
