// The objective, and the notices under it.
#pragma once

#include "client/ui/hud/widgets.h"

// Returns the height that it takes.
float draw_objective(Ui *ui, Column place);

// As many of the newest as fit above `floor`, the oldest first.
void draw_notices(Ui *ui, Column place, float floor);
