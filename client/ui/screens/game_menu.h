// The menu in a game, and its list of the commands that a gamepad has no button for.
#pragma once

#include "client/ui/ui.h"

void draw_game_menu(const Ui *ui);
void draw_commands(const Ui *ui);
