// From a plan's rooms to tiles.
#pragma once

#include "server/walkability/openings.h"

#define WELDED_GAP 0.301f // rooms no farther apart than this are neighbours
#define USUAL_GAP_WIDTH 0.9

typedef struct Gaps {
    Opening *all;
    TileBox *cuts; // if not NULL, it is told which tiles each was cut from; an empty box for none
    int count;
} Gaps;

// The level has its size and its `room` objects.
void plan_build(Level *level, float wall, Gaps doors, Gaps windows);
