// The gamepad: the left stick drives, the right one moves the pointer, and the triggers give orders
// there.
#pragma once

#include "client/ui/ui.h"

void pad_press(Ui *ui, SDL_GameControllerButton button);

// Once a frame. Returns the way that the left stick leans.
Vec2 pad_update(Ui *ui, float seconds);

typedef struct Gamepad {
    SDL_GameController *controller; // NULL for none
    bool triggers[2];               // held, left and right
    float pulled_for[2];            // seconds
    Vec2 pointer;                   // in pixels
} Gamepad;

// Call it whenever one is plugged in or pulled out.
void gamepad_open_any(Gamepad *gamepad, Pointer *pointer);

void gamepad_close(Gamepad *gamepad);
