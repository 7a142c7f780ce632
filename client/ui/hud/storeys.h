// The parts of a map that solid ground keeps apart, as it does the storeys of a building.
#pragma once

#include "common/base/box.h"
#include "common/map/tilemap.h"

enum {
    MAX_STOREYS_SHOWN = 32
};

// In units, and none overlaps another. A map with only one, or with too many, has none.
typedef struct Storeys {
    Box all[MAX_STOREYS_SHOWN];
    int count;
} Storeys;

Storeys storeys_find(const Tilemap *map);

// The number of the one that is nearest; zero if there are none.
int storeys_at(const Storeys *storeys, Vec2 point);
