// The ways that are pointed out: where the squad has been sent, and where the objective is.
#pragma once

#include "client/ui/ui.h"

void draw_arrow(Canvas *canvas, Circle place, Vec2 facing, SDL_Color colour);
void draw_course(Ui *ui);
void draw_objective_marker(Ui *ui);
