// What is drawn for a moment and then gone: tracers, hits, blows, deaths and order markers.
#pragma once

#include "client/ui/ui.h"

enum {
    MAX_SPARKS = 1024,
    MAX_MARKERS = 16
};

typedef enum MarkerKind {
    MARKER_MOVE,
    MARKER_ATTACK,
    MARKER_PING,
} MarkerKind;

typedef struct Marker {
    Vec2 at;
    MarkerKind kind;
    Micros placed;
} Marker;

// Both are rings, in which a new one replaces the oldest. Zeroed is empty.
typedef struct Sparks {
    Event events[MAX_SPARKS];
    bool is_heard[MAX_SPARKS];
    int next_event, event_count;
    Marker markers[MAX_MARKERS];
    int next_marker;
} Sparks;

// It is shown when the picture gets to its tick.
void sparks_add_event(Sparks *sparks, const Event *event);

// In seconds; less than zero until the picture gets to it.
float spark_age(const Event *event, const Timeline *timeline);

// Gives each event once, when the picture has got to it, and then NULL. Start `cursor` at zero.
const Event *sparks_next_due(Sparks *sparks, const Timeline *timeline, int *cursor);

// It is shown in the very next frame, before the server has heard of the order.
void sparks_add_marker(Sparks *sparks, Vec2 at, MarkerKind kind, Micros now);

// What is left of its time, from 1 down; zero or less once it has gone.
float marker_life(const Marker *marker, Micros now);

// What shots and blasts light up. It goes under the soldiers.
void draw_flashes(const Ui *ui);

void draw_sparks(const Ui *ui);
void draw_markers(const Sparks *sparks, Canvas *canvas, const Camera *camera, Micros now);
