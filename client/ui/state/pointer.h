// Where the mouse or the gamepad points, and what is being dragged.
#pragma once

#include "common/base/vec2.h"

#define CLICK_MARGIN 0.25f // in units, round a body

typedef enum Drag {
    DRAG_NONE,
    DRAG_SELECT,
    DRAG_ORDER,
    DRAG_PAN,
    DRAG_HOTSPOT,
} Drag;

typedef struct Pointer {
    Vec2 at, drag_start; // in pixels
    Drag drag;
    bool is_armed; // the next click is an attack-move
    Vec2 ordered;  // the point of the order that is being dragged
    bool fights, is_queueing;
} Pointer;

void pointer_move(Pointer *pointer, Vec2 at);

// A button has gone down, so any drag is measured from here.
void pointer_press(Pointer *pointer);

void pointer_set_drag(Pointer *pointer, Drag drag);
void pointer_drag_order(Pointer *pointer, Vec2 point, bool fights, bool is_queueing);
void pointer_set_armed(Pointer *pointer, bool is_armed);
