// What the pointer is dragging, and its crosshair.
#pragma once

#include "client/ui/ui.h"

void draw_pointer(Ui *ui);
