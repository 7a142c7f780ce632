// The world, back to front.
#pragma once

#include "client/ui/ui.h"

void draw_world(Ui *ui);
