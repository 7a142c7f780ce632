// Fingers, which are turned into the mouse's events. A tap clicks on a panel, picks one's own
// soldier, or gives an order; a drag selects, or after a pause gives a facing; two fingers pan and
// zoom, or with a tap point a place out.
#pragma once

#include "client/ui/ui.h"

typedef enum Gesture {
    GESTURE_TAP, // so far
    GESTURE_DRAG,
    GESTURE_SCROLL,  // on a script's panel
    GESTURE_TWO_TAP, // likewise
    GESTURE_PINCH,
    GESTURE_OVER, // until all have been lifted
} Gesture;

typedef struct Finger {
    SDL_FingerID id;
    Vec2 at, start; // in pixels
} Finger;

typedef struct Touch {
    Finger fingers[2];
    int count;
    Gesture gesture;
    Uint32 began; // in SDL's milliseconds
    float spread; // between two, when it last zoomed
} Touch;

void touch_take_event(Ui *ui, const SDL_TouchFingerEvent *event);

// What a keyboard would be needed for is behind these.
void draw_touch_buttons(const Ui *ui);
