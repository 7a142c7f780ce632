// Getting a world onto the list: by dropping its zip on the window, or by opening the folder.
#pragma once

#include "client/ui/gui/widgets.h"

void ui_install_world(Ui *ui, const char *zip);

// When the window has the focus again, since the player may have been at the folder.
void ui_refresh_worlds(Ui *ui);

// The buttons under the list of worlds, and a remark for the one that has the focus.
void draw_worlds_buttons(const Ui *ui, Column *column, const char **remark);
