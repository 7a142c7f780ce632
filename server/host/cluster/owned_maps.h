// The maps that a server owns in a world that it shares. It builds no other.
#pragma once

#include "server/store/batch.h"

typedef struct OwnedMap {
    MapName map;
    Micros used_at;
} OwnedMap;

// Zeroed is empty. Release with owned_maps_free.
typedef struct OwnedMaps {
    OwnedMap *all;
    int count;
} OwnedMaps;

void owned_maps_free(OwnedMaps *owned_maps);

// NULL if it is not among them.
const OwnedMap *owned_maps_find(const OwnedMaps *owned_maps, const char *map);

// As the save has them. One that is new counts as just used.
void owned_maps_replace(OwnedMaps *owned_maps, const MapName *maps, int count, Micros now);

// The last takes its place.
void owned_maps_remove(OwnedMaps *owned_maps, int index);
