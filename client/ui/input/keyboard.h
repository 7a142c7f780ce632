// The keyboard: it types into the field with the focus, steps through buttons, or acts.
#pragma once

#include "client/ui/ui.h"

void keyboard_press(Ui *ui, const SDL_KeyboardEvent *event);
void keyboard_release(Ui *ui, const SDL_KeyboardEvent *event);
void keyboard_type(Ui *ui, const char *text);

// The way that the held keys point, of four actions in the order up, left, down, right.
Vec2 keyboard_direction(const Ui *ui, Action up);
