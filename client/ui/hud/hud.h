// The panels that keep no state. Each is a file of its own, and frame.c places them.
#pragma once

#include "client/ui/gui/widgets.h"

#define STRIP_HEIGHT 3.6f // in lines, of the squad and the orders along the bottom
#define GOODS_WIDTH 10.0f // in lines

// From the left of the window, as far as `right`.
void draw_squad(const Ui *ui, float right);

// They stand on `floor`. Returns their top.
float draw_friends(const Ui *ui, float floor);

// As many as fit above `floor`.
void draw_goods(const Ui *ui, Vec2 at, float floor);

// Returns the height that it takes.
float draw_objective(const Ui *ui, Column place);

// Along the top, between `left` and `right`. Returns where they end.
float draw_scores(const Ui *ui, float left, float right);

void draw_talk(const Ui *ui);

void draw_panel(const Ui *ui);

// These add to the pile of hints.
void draw_prompt(const Ui *ui, float *floor);
void draw_tip(const Ui *ui, float *floor);

// The corner says how much art has come or, once it all has, which key gives help.
void draw_corner(const Ui *ui);
