// A level's `room` objects, their zones, and which ground is whose.
#pragma once

#include "protocol/types/level.h"

enum {
    NO_ROOM = -1,
    COMMON = 0, // the zone that is everyone's
};

// Points `step` apart: (x, y) stands at origin + step * (x, y).
typedef struct Lattice {
    float step, origin;
    int width, height;
} Lattice;

static inline float lattice_place(Lattice lattice, int index) {
    return lattice.origin + lattice.step * (float)index;
}

// The first point at or after a coordinate, or `count` if there is none.
static inline int lattice_from(Lattice lattice, float coordinate, int count) {
    return ceil_to_int(float_clamp((coordinate - lattice.origin) / lattice.step, 0, (float)count));
}

typedef struct Room {
    const LevelObject *object;
    const char *zone_name;
    int zone;
    bool is_hall;
    Vec2 low, high;
} Room;

// It points into the level. Release with rooms_free.
typedef struct Rooms {
    Room *all; // as the level lists them
    int count, zone_count;
    const Room **by_size; // the largest first
} Rooms;

Rooms rooms_of(const Level *level);
void rooms_free(Rooms *rooms);

// Gives each point of a row its room, or NO_ROOM. Where rooms overlap, the smaller has the ground.
void rooms_paint_row(const Rooms *rooms, Lattice lattice, int row, int *owners);

// The same for the centre of every tile. Release with free().
int *rooms_of_tiles(const Rooms *rooms, const Level *level);
