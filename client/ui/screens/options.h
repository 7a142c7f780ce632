// The sheets of settings and of keys. Each change holds at once, and is kept.
#pragma once

#include "client/ui/ui.h"

void adjust_dial(Ui *ui, Dial dial, int step);
void adjust_language(Ui *ui, int step);

// Gives that key to the action that is waiting for one. Esc leaves it as it was.
void adjust_key(Ui *ui, SDL_Scancode key);
void adjust_keys_to_usual(Ui *ui, int number);
