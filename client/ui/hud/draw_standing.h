// How the game stands: the scores, the banner, and the pause.
#pragma once

#include "client/ui/ui.h"

// Along the top, between `left` and `right`. Returns where they end.
float draw_scores(Ui *ui, float left, float right);

void draw_banner(Ui *ui, float top);
void draw_pause(Ui *ui, float left, float right, float top);
