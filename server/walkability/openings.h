// The walls between rooms that may be cut, and cutting them. It works on tiles, so it is the same
// for a floor plan and for a map from an editor. A plan's own walls are built here too.
#pragma once

#include "server/walkability/rooms.h"

typedef struct Opening {
    Vec2 at;
    float width;
} Opening;

// A straight piece of wall, of one thickness, with one room's floor all along each face.
typedef struct Wall {
    bool is_upright;   // it runs along y
    int first, length; // along it, in tiles
    int near, depth;   // through it
    int rooms[2];      // before it and beyond it
} Wall;

// It points to the level and its rooms. Release with walls_free.
typedef struct Walls {
    const Level *level;
    const Rooms *rooms;
    int *owners; // each tile's room
    Wall *all;
    int count;
    bool takes_any_zones;
} Walls;

// Only those that the rules allow a cut in: never an outer wall, nor one between private zones.
Walls walls_find(const Level *level, const Rooms *rooms);
void walls_free(Walls *walls);

bool wall_takes_door(const Walls *walls, const Wall *wall, float radius);

// The centre of the tile that is `along` the wall's line and `across` it.
Vec2 wall_point(const Walls *walls, const Wall *wall, int along, int across);
Opening wall_opening(const Walls *walls, const Wall *wall, int first, int length);

// Clears it in `tiles`, which are the level's or a copy. False if it is in none of the walls.
bool walls_cut(const Walls *walls, Opening opening, uint8_t *tiles);

#define WELDED_GAP 0.301f // rooms no farther apart than this are neighbours
#define USUAL_GAP_WIDTH 0.9

typedef struct Gaps {
    Opening *all;
    TileBox *cuts; // if not NULL, it is told which tiles each was cut from; an empty box for none
    int count;
    const bool
        *break_open; // if not NULL, the windows that can be broken, and so may be in any wall
} Gaps;

// The level has its size and its `room` objects.
void plan_build(Level *level, float wall, Gaps doors, Gaps windows);

// Makes every wall between two rooms one that a charge can open. False if that breaks a limit.
bool plan_weaken(Level *level, Error *error);
