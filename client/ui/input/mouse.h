// The mouse: it selects, orders, pans, and clicks on hotspots.
#pragma once

#include "client/ui/ui.h"

// `x` and `y` are as SDL reports them.
void mouse_move(Ui *ui, int x, int y);

void mouse_press(Ui *ui, int button);
void mouse_release(Ui *ui);
