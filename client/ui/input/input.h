// From devices to actions and orders.
#pragma once

#include "client/ui/ui.h"

void input_take_event(Ui *ui, const SDL_Event *event);

// Takes every waiting event, and then what is being held.
void input_update(Ui *ui, float seconds);
