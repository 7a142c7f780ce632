// Night. All that stands on the ground is drawn as by day, and then multiplied by the light that
// falls on it: from lamps, guns and blasts, and faintly wherever a friend can see into the dark.
#pragma once

#include "client/ui/ui.h"

// Whether any part of it is dark.
bool map_has_dark(const Ui *ui);

// What is brighter than day, on the floor.
void draw_lamplight(const Ui *ui);

// It takes the place of the fog.
void draw_night(const Ui *ui);
