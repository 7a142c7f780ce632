// The objective, and the notices under it.
#pragma once

#include "client/ui/ui.h"

// Returns the height that it takes.
float draw_objective(Ui *ui, Vec2 at);

// As many of the newest as fit above `floor`, the oldest first.
void draw_notices(Ui *ui, Vec2 at, float floor);
