// What the squad and its friends have been told to do, each in its player's colour.
#pragma once

#include "client/ui/ui.h"

// The picture that stands for that kind of order; STAMP_COUNT for one that has none.
Stamp icon_of_order(uint32_t kind);

// The lines and arcs go under the soldiers, and the signs over them.
void draw_plans(const Ui *ui, bool signs);
