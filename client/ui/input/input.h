// From SDL's events to actions and orders. The keyboard types into the field with the focus, steps
// through buttons, or acts.
#pragma once

#include "client/ui/ui.h"

void input_take_event(Ui *ui, const SDL_Event *event);

// Takes every waiting event, and then what is being held.
void input_update(Ui *ui, float seconds);
