// The gamepad: the left stick drives, the right one moves the pointer, and the triggers give orders
// there.
#pragma once

#include "client/ui/ui.h"

void pad_press(Ui *ui, SDL_GameControllerButton button);

// Once a frame. Returns the way that the left stick leans.
Vec2 pad_update(Ui *ui, float seconds);
