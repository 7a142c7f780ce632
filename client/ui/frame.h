// One frame: input, then news, then the picture.
#pragma once

#include "client/ui/ui.h"

// Fails if there is no font.
bool ui_resize(Ui *ui, Vec2 size, Error *error);

void ui_update(Ui *ui, Micros now);
void ui_draw(Ui *ui);

// Leaves any game, and frees `ui` itself too. Call it before the window is closed.
void ui_free(Ui *ui);
