// Circles against the tiles that stop bodies, WALL and LOW, and against ledges, which have no
// thickness. A circle may be larger than a tile.
#pragma once

#include "common/map/tilemap.h"

// An overlap no deeper than this is a graze, which does not count as touching.
#define COLLIDE_GRAZE 0.001f

bool collide_touches(const Tilemap *map, Vec2 centre, float radius);

// Whether the circle can go straight from `from` to `to` without touching.
bool collide_sweep_clear(const Tilemap *map, Vec2 from, Vec2 to, float radius);

// Finds the nearest point of any solid tile or ledge within `reach` of `centre`, if there is one.
bool collide_nearest(const Tilemap *map, Vec2 centre, float reach, Vec2 *nearest);

// Moves a circle out of the walls that it overlaps. A centre inside a tile leaves by the nearest
// face that opens onto floor. In a gap narrower than the circle, the result still touches.
Vec2 collide_push_out(const Tilemap *map, Vec2 centre, float radius);

// Moves a circle by `motion`, sliding along what it meets, and returns where it ends. It loses only
// the part of the motion that points into a wall. A circle that starts clear always ends clear.
Vec2 collide_slide(const Tilemap *map, Vec2 centre, Vec2 motion, float radius);
