// The default ground: floors, walls, water and all else that never moves.
#pragma once

#include "client/ui/ui.h"

void draw_ground(Ui *ui);
