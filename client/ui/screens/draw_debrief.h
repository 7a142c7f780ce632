// How the game or the round ended: the result, the world's scores, and what the squad did.
#pragma once

#include "client/ui/ui.h"

void draw_debrief(Ui *ui);
