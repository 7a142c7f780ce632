// One frame: input, then news, then the picture. It lists every part of the window, in order.
#pragma once

#include "client/ui/ui.h"

Ui *ui_new(void);

// Fails if there is no font.
bool ui_resize(Ui *ui, Vec2 size, Error *error);

void ui_update(Ui *ui, Micros now);
void ui_draw(Ui *ui);

// Those three, in the window. It never sleeps, and waits for no process and no name server.
bool ui_frame(Ui *ui, Error *error);

// Drops any game, and frees `ui` itself too. Call it before the window is closed.
void ui_free(Ui *ui);
