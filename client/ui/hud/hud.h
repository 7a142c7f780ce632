// The panels that keep no state. Each is a file of its own, and frame.c places them.
#pragma once

#include "client/ui/gui/widgets.h"

#define SQUAD_WIDTH 17.5f // in lines
#define GOODS_WIDTH 10.0f // in lines

// Returns its top.
float draw_squad(const Ui *ui);

// As many as fit above `floor`.
void draw_goods(const Ui *ui, Vec2 at, float floor);

// Returns the height that it takes.
float draw_objective(const Ui *ui, Column place);

// Along the top, between `left` and `right`. Returns where they end.
float draw_scores(const Ui *ui, float left, float right);

void draw_talk(const Ui *ui);

void draw_prompt(const Ui *ui);

void draw_tip(const Ui *ui);

// The corner says how much art has come or, once it all has, which key gives help.
void draw_corner(const Ui *ui);
