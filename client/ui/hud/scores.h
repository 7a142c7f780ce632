// How the game stands: the objective and the scores.
#pragma once

#include "client/ui/gui/widgets.h"

// Returns the height that it takes.
float draw_objective(const Ui *ui, Column place);

// Along the top, between `left` and `right`. Returns where they end.
float draw_scores(const Ui *ui, float left, float right);
