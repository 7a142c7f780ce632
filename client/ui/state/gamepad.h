// The gamepad that is plugged in: its sticks, its triggers, and the pointer that it moves.
#pragma once

#include "common/base/vec2.h"

#include <SDL.h>

typedef struct Gamepad {
    SDL_GameController *controller; // NULL for none
    bool is_in_use;                 // it was touched later than the keys and the mouse
    bool triggers[2];               // held, left and right
    float pulled_for[2];            // seconds
    bool has_pointed;               // until it has, its pointer rests on the leader
    Vec2 pointer;                   // in pixels
} Gamepad;

typedef struct GamepadReading {
    Vec2 drive; // the way that the left stick leans
    Vec2 push;  // pixels that the pointer would have gone past the window's edge
    bool has_pulled[2], has_let_go[2]; // each trigger, since the last reading
} GamepadReading;

// Call it whenever one is plugged in or pulled out.
void gamepad_open_any(Gamepad *gamepad);

void gamepad_close(Gamepad *gamepad);
void gamepad_set_in_use(Gamepad *gamepad, bool is_in_use);

// Once a frame. `size` is the window's, and `leader` a place in it.
GamepadReading gamepad_read(Gamepad *gamepad, Vec2 size, Vec2 leader, float seconds);
