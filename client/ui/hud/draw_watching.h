// A recording's controls, or the hint for a spectator.
#pragma once

#include "client/ui/ui.h"

void draw_watching(Ui *ui);
