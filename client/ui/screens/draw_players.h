// The list of players.
#pragma once

#include "client/ui/ui.h"

void draw_players(Ui *ui);
