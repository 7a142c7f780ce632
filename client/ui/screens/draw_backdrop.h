// A squad at the door of a house, behind the screens that come before a game.
#pragma once

#include "client/ui/ui.h"

void draw_backdrop(Ui *ui);
