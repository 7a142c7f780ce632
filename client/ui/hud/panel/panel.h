// A script's panel: following the server's changes to it, and what the player does with it.
// layout.c places its widgets, and draw.c draws them.
#pragma once

#include "client/ui/hud/panel/view.h"

// Once a frame, before drawing. True if another has just opened.
bool panel_update(Ui *ui);

// Clicks. Each number is a widget's.
void panel_press(Ui *ui, int number);
void panel_choose_tab(Ui *ui, int number);
void panel_enter_field(Ui *ui, int number);
void panel_use_scrollbar(Ui *ui, int number);
void panel_close(Ui *ui, int number);

void panel_turn_wheel(Ui *ui, int clicks);
