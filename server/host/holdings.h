// The maps that a server owns in a world that it shares. It builds no other.
#pragma once

#include "server/store/errands.h"

typedef struct Holding {
    MapName map;
    Micros used_at;
} Holding;

// Zeroed is empty. Release with holdings_free.
typedef struct Holdings {
    Holding *all;
    int count;
} Holdings;

void holdings_free(Holdings *holdings);

// NULL if it is not among them.
const Holding *holdings_find(const Holdings *holdings, const char *map);

// As the save has them. One that is new counts as just used.
void holdings_replace(Holdings *holdings, const MapName *maps, int count, Micros now);

// The last takes its place.
void holdings_remove(Holdings *holdings, int index);
