// What the squad carries.
#pragma once

#include "client/ui/ui.h"

#define GOODS_WIDTH 10.0f // in lines

// As many as fit above `floor`.
void draw_goods(const Ui *ui, Vec2 at, float floor);
