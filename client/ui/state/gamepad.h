// The gamepad that is plugged in: its sticks, its triggers, and the pointer that it moves.
#pragma once

#include "common/base/vec2.h"

#include <SDL.h>

typedef struct Gamepad {
    SDL_GameController *controller; // NULL for none
    bool is_in_use;                 // it was touched later than the keys and the mouse
    bool triggers[2];               // held, left and right
    Vec2 pointer;                   // from the middle of the window
} Gamepad;

typedef struct GamepadReading {
    Vec2 drive;         // the way that the left stick leans
    bool has_pulled[2]; // each trigger, since the last reading
} GamepadReading;

// Call it whenever one is plugged in or pulled out.
void gamepad_open_any(Gamepad *gamepad);

void gamepad_close(Gamepad *gamepad);
void gamepad_set_in_use(Gamepad *gamepad, bool is_in_use);

// Once a frame. `size` is the window's.
GamepadReading gamepad_read(Gamepad *gamepad, Vec2 size, float seconds);
