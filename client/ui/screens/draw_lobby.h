#pragma once

#include "client/ui/hud/widgets.h"

// The games on the local network, as a part of the Join screen.
void draw_lobby(Ui *ui, Column *column);
