// The keyboard on the screen.
#pragma once

#include "client/ui/ui.h"

void draw_keypad(Ui *ui);
