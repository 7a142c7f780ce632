// Whichever sheet is shown, over everything else.
#pragma once

#include "client/ui/ui.h"

void draw_sheet(Ui *ui);
