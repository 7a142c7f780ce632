// What the squad carries.
#pragma once

#include "client/ui/ui.h"

#define GOODS_WIDTH 10.0f // in lines

void draw_goods(Ui *ui, Vec2 at);
