// What is drawn for a moment and then gone: tracers, hits, blows, deaths and order markers.
#pragma once

#include "client/core/playback.h"
#include "client/ui/camera.h"
#include "client/ui/canvas.h"
#include "protocol/codec/message.h"

enum {
    MAX_SPARKS = 1024,
    MAX_MARKERS = 16
};

typedef struct Marker {
    Vec2 at;
    bool hostile;
    Micros placed;
} Marker;

// Both are rings, in which a new one replaces the oldest. Zeroed is empty.
typedef struct Sparks {
    Event events[MAX_SPARKS];
    int next_event, event_count;
    Marker markers[MAX_MARKERS];
    int next_marker;
} Sparks;

// It is shown when the picture gets to its tick.
void sparks_add_event(Sparks *sparks, const Event *event);

// It is shown in the very next frame, before the server has heard of the order.
void sparks_add_marker(Sparks *sparks, Vec2 at, bool hostile, Micros now);

void sparks_draw_events(const Sparks *sparks, Canvas *canvas, const Camera *camera,
                        const Playback *playback, const Welcome *looks);
void sparks_draw_markers(const Sparks *sparks, Canvas *canvas, const Camera *camera, Micros now);
