// The debug overlay: each of the player's soldiers' path, slot and lane, as the server reports
// them.
#pragma once

#include "client/ui/ui.h"

void draw_plans(Ui *ui);
