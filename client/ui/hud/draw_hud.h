// What is always over the world, and where each part goes.
#pragma once

#include "client/ui/ui.h"

void draw_hud(Ui *ui);
