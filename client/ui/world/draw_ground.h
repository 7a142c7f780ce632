// The default ground: floors, walls, water and all else that never moves.
#pragma once

#include "client/ui/ui.h"

void draw_ground(Ui *ui);

// The same for any map, without the numbers and ledges. Clear the painted ground between maps.
void draw_terrain(Ui *ui, const Camera *camera, const Level *level, const Tilemap *map);
