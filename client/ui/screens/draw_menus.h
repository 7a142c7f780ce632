// The screens before a game: the start, joining, and choosing a world.
#pragma once

#include "client/ui/ui.h"

void draw_start(Ui *ui);
void draw_join(Ui *ui);
void draw_host(Ui *ui);
void draw_worlds(Ui *ui);

// To go on with the chosen world's game, or to begin again.
void draw_saved_world(Ui *ui);
