// The order that is being aimed, shown on the ground before it is given.
#pragma once

#include "client/ui/ui.h"

void draw_aim(Ui *ui);
