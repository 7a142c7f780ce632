// The mouse: it selects, orders, pans, and clicks on hotspots.
#pragma once

#include "client/ui/ui.h"

// `x` and `y` are as SDL reports them.
void mouse_move(Ui *ui, int x, int y);

// The same for the gamepad's pointer, in pixels.
void mouse_point(Ui *ui, Vec2 at);

void mouse_press(Ui *ui, int button);

// As the right button does in the world. It goes on until the release, which may give a facing.
void mouse_begin_order(Ui *ui, bool fights);

void mouse_release(Ui *ui);

void draw_pointer(const Ui *ui);
