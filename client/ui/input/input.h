// From SDL's events to actions and orders. The keyboard types into the field with the focus, steps
// through buttons, or acts. The mouse selects, orders, pans, and clicks on hotspots. A gamepad's
// left stick drives, its right one moves the pointer, and its triggers give orders there.
#pragma once

#include "client/ui/ui.h"

void draw_pointer(const Ui *ui);

typedef struct Gamepad {
    SDL_GameController *controller; // NULL for none
    bool triggers[2];               // held, left and right
    float pulled_for[2];            // seconds
    Vec2 pointer;                   // in pixels
    bool has_aimed;                 // since it last drove
} Gamepad;

void gamepad_close(Gamepad *gamepad);

void input_take_event(Ui *ui, const SDL_Event *event);

// Takes every waiting event, and then what is being held.
void input_update(Ui *ui, float seconds);
