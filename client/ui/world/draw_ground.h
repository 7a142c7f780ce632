// The floor and the walls. Only the tiles in the window are looked at, whatever the size of the
// map.
#pragma once

#include "client/ui/ui.h"

void draw_floor(Ui *ui);
void draw_walls(Ui *ui);
