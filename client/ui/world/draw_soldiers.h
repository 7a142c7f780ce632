// Soldiers and targets. Sides and roles differ by shape as well as by colour: the players' are
// round, and hostiles are angular; a rifle has a barrel, and a blade a point.
#pragma once

#include "client/ui/ui.h"

void draw_soldier_shape(Canvas *canvas, const ViewEntity *entity, Circle place, Vec2 facing,
                        SDL_Color colour);
void draw_hold_icon(Canvas *canvas, uint8_t reason, Circle place);
void draw_entities(Ui *ui);
