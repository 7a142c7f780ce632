#include "client/ui/state/sparks.h"

#define MARKER_SECONDS 0.7f
#define PING_SECONDS 4.0f
#define EARSHOT 22.0f

void sparks_add_event(Sparks *sparks, const Event *event) {
    sparks->events[sparks->next_event] = *event;
    sparks->is_heard[sparks->next_event] = false;
    sparks->next_event = (sparks->next_event + 1) % MAX_SPARKS;
    sparks->event_count = int_min(sparks->event_count + 1, MAX_SPARKS);
}

void sparks_clear_events(Sparks *sparks) {
    sparks->event_count = sparks->next_event = 0;
}

// What a tick reports happened during it, so it starts when the tick before it ends.
float spark_age(const Event *event, const Timeline *timeline) {
    return (float)((timeline->shown - timeline_time_of(timeline, event->tick) + 1) /
                   timeline->ticks_per_second);
}

void sparks_sound(Sparks *sparks, Sound *sound, const Camera *camera, const Playback *playback) {
    for (int i = 0; i < sparks->event_count; i++) {
        const Event *event = &sparks->events[i];
        if (sparks->is_heard[i] || spark_age(event, &playback->timeline) < 0) {
            continue;
        }
        sparks->is_heard[i] = true;
        const Sprite *victim = event->type == EVENT_HIT ? playback_find(playback, event->on) : NULL;
        Vec2 offset =
            vec2_scale(vec2_sub(victim ? victim->at : event->at, camera->centre), 1 / EARSHOT);
        Noise noise = event->type == EVENT_SHOT     ? NOISE_SHOT
                      : event->type == EVENT_KILLED ? NOISE_FALL
                      : event->weapon == KIND_BLADE ? NOISE_BLOW
                                                    : NOISE_HIT;
        if (event->type <= EVENT_KILLED && spark_age(event, &playback->timeline) < SPARK_SECONDS) {
            sound_play(sound, noise, 1 - vec2_length(offset), offset.x);
        }
    }
}

void sparks_add_marker(Sparks *sparks, Vec2 at, MarkerKind kind, Micros now) {
    sparks->markers[sparks->next_marker] = (Marker){at, kind, now};
    sparks->next_marker = (sparks->next_marker + 1) % MAX_MARKERS;
}

float marker_life(const Marker *marker, Micros now) {
    float seconds = marker->kind == MARKER_PING ? PING_SECONDS : MARKER_SECONDS;
    return marker->placed == 0 ? 0 : 1 - (float)micros_to_seconds(now - marker->placed) / seconds;
}
