// The start screen, the screen for joining, and the menu in a game.
#pragma once

#include "client/ui/ui.h"

void draw_start(Ui *ui);
void draw_join(Ui *ui);
void draw_game_menu(Ui *ui);
