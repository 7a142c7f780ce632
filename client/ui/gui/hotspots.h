// The parts of the last frame that answer the pointer. Drawing declares them afresh every frame.
// Keys and the gamepad step through those that take the focus.
#pragma once

#include "common/base/vec2.h"

enum {
    MAX_HOTSPOTS = 640 // a script's panel may have 512
};

struct Ui;

// What a hotspot does, given its `number`. With none, it only keeps clicks from the world beneath.
typedef void (*Click)(struct Ui *ui, int number);

typedef struct Hotspot {
    Vec2 low, high;
    Click click;
    int number;
    bool takes_focus, drags;
    char *text; // of a field: its owner lends it to be typed into
    size_t capacity;
    bool is_secret;
    bool turns; // a setting that left and right change: its `number` is then the step
} Hotspot;

typedef struct Hotspots {
    Hotspot spots[MAX_HOTSPOTS];
    int count, focusable_count;
    int focus; // among those that take it
} Hotspots;

// Returns whether it has the focus.
bool hotspots_add(Hotspots *hotspots, Hotspot hotspot);

// What is added from here on is all that takes the focus.
void hotspots_take_focus_from_here(Hotspots *hotspots);

void hotspots_end_frame(Hotspots *hotspots);

// Nothing answers until the next frame has been drawn.
void hotspots_clear(Hotspots *hotspots);

// NULL for none. The one added last is on top.
const Hotspot *hotspots_find(const Hotspots *hotspots, Vec2 at);

// NULL for none.
const Hotspot *hotspots_focused(const Hotspots *hotspots);

// It wraps round.
void hotspots_step_focus(Hotspots *hotspots, int step);

// To the nearest that lies that way, or else round to the far side. False if there is none.
bool hotspots_move_focus(Hotspots *hotspots, Vec2 way);

// Does nothing for NULL, or for one that takes no focus.
void hotspots_focus_on(Hotspots *hotspots, const Hotspot *spot);

// On the field that is typed into `text`, if there is one.
void hotspots_focus_on_field(Hotspots *hotspots, const char *text);
