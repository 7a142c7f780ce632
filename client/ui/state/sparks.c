#include "client/ui/state/sparks.h"

#define MARKER_SECONDS 0.7f
#define PING_SECONDS 4.0f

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

const Event *sparks_next_due(Sparks *sparks, const Timeline *timeline, int *cursor) {
    for (; *cursor < sparks->event_count; ++*cursor) {
        if (!sparks->is_heard[*cursor] && spark_age(&sparks->events[*cursor], timeline) >= 0) {
            sparks->is_heard[*cursor] = true;
            return &sparks->events[*cursor];
        }
    }
    return NULL;
}

void sparks_add_marker(Sparks *sparks, Vec2 at, MarkerKind kind, Micros now) {
    sparks->markers[sparks->next_marker] = (Marker){at, kind, now};
    sparks->next_marker = (sparks->next_marker + 1) % MAX_MARKERS;
}

float marker_life(const Marker *marker, Micros now) {
    float seconds = marker->kind == MARKER_PING ? PING_SECONDS : MARKER_SECONDS;
    return marker->placed == 0 ? 0 : 1 - (float)micros_to_seconds(now - marker->placed) / seconds;
}
