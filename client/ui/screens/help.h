// The list of controls, and the corner that says how to get it.
#pragma once

#include "client/ui/ui.h"

void draw_help(const Ui *ui);

// The corner says how much art has come or, once it all has, which key gives help.
void draw_corner(const Ui *ui);
