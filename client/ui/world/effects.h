// What an event sets off once the picture has got to it. Tracers, hits, blasts, sounds and markers
// last a moment. Stains are only a picture, kept until the map changes or there are too many.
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

// It is shown in the very next frame, before the server has heard of the order.
void sparks_add_marker(Sparks *sparks, Vec2 at, MarkerKind kind, Micros now);

// What is left of its time, from 1 down; zero or less once it has gone.
float marker_life(const Marker *marker, Micros now);

// What shots and blasts light up: a tint on the floor or, much farther, on the night's light.
void draw_flashes(const Ui *ui, bool is_in_the_dark);

void draw_sparks(const Ui *ui);
void draw_markers(const Ui *ui);

void effects_update(Ui *ui);

typedef enum StainKind {
    STAIN_SCORCH,
    STAIN_BLOOD,
    STAIN_CHIP,
    STAIN_CASING,
    STAIN_BODY,
    STAIN_KIND_COUNT,
} StainKind;

enum {
    MAX_STAINS = 160 // of each kind, so that bullet holes do not crowd out bodies
};

typedef struct Stain {
    Circle place;
    Vec2 facing;
    ViewEntity of; // whose body it is
} Stain;

// Zeroed is empty.
typedef struct Stains {
    Stain all[STAIN_KIND_COUNT][MAX_STAINS];
    int counts[STAIN_KIND_COUNT], next[STAIN_KIND_COUNT];
} Stains;

void draw_stains(const Ui *ui);
