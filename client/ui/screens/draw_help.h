// The list of controls.
#pragma once

#include "client/ui/ui.h"

void draw_help(Ui *ui);
