// The map: floor, walls and standing objects. Only the tiles in the window are looked at.
#pragma once

#include "client/ui/ui.h"

void draw_ground(Ui *ui);
