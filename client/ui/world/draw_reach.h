// How far something reaches from a point before walls stop it: a blast, or a hostile's sight.
#pragma once

#include "client/ui/ui.h"

// The ground that a blast would cover, with an edge.
void draw_reach(Ui *ui, Circle blast, SDL_Color colour);

// Light on the floor, which fades with distance and stops at walls.
void draw_light(Ui *ui, Circle light, SDL_Color colour);

// Where each hostile that has noticed nothing is looking.
void draw_view_cones(Ui *ui);
