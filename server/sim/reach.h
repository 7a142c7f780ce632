// What stands in the way, and from where an object can be used. Play and the walkability check both
// ask here.
#pragma once

#include "common/map/tilemap.h"
#include "protocol/types/level.h"
#include "protocol/types/status.h"
#include "server/nav/nav.h"

Obstacle reach_body_of(const LevelObject *object, int number);
// The standing bodies, in an array with room for every object. Release with free().
Obstacle *reach_list_bodies(const Level *level, int *count);

// The tiles that a blast would turn to floor; none unless it is a `breakable` to count on.
TileBox reach_opening_of(const Level *level, const LevelObject *object);

// The neighbour along the dominant axis of `facing`; an exact diagonal goes horizontal.
// False for no facing, which aims at nothing.
bool reach_aimed_cell(Vec2 at, Vec2 facing, Cell *aimed);

// Whether someone at `from` could turn to it and use it: it is in that cell or one beside it, does
// not stand in a wall, and has none in between.
bool reach_by_aiming(const Tilemap *map, const LevelObject *object, Vec2 from);

// Whether someone at `at` is on it: in its cell with no wall in between or, if it was drawn larger
// than a cell, inside its outline.
bool reach_by_stepping(const Tilemap *map, const LevelObject *object, Vec2 at);

// No place from which it can be used is farther from it than this along either axis.
float reach_of(const LevelObject *object);
