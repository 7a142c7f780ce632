// Other players' names, over their squads.
#pragma once

#include "client/ui/ui.h"

void draw_names(Ui *ui);
