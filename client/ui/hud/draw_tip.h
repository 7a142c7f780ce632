// Words beside the pointer: what the order being aimed would do, or what is under it.
#pragma once

#include "client/ui/ui.h"

void draw_tip(Ui *ui);
