// The last layer of movement: a wished velocity becomes a step that slides along walls and bodies.
#pragma once

#include "server/sim/state.h"

enum {
    MAX_NEIGHBOURS = 32
};
#define NEIGHBOUR_RANGE 1.1f // from the edge of one body to the edge of the other

// A body near a soldier: another soldier, a living target or a standing object.
typedef struct Neighbour {
    Vec2 at;
    float touching; // the distance between centres at which the two touch
    float distance;
    int soldier; // NOBODY if it is not one
    bool standing;
} Neighbour;

// In a crowd, the nearest.
typedef struct Neighbours {
    int count;
    Neighbour all[MAX_NEIGHBOURS];
} Neighbours;

void movement_find_neighbours(const Sim *sim, int soldier, Neighbours *near);

// Its full speed where it stands.
static inline float movement_speed(const Sim *sim, int soldier) {
    bool on_stairs =
        sim->map.has_stairs && tilemap_at(&sim->map, sim->bodies[soldier].at) == TILE_STAIRS;
    int stance = sim->bodies[soldier].stance;
    float share = stance & STANCE_CARRYING ? sim->rules.carry_speed : 1;
    share = stance & STANCE_QUIET ? float_min(share, sim->rules.quiet_speed) : share;
    return unit_of(sim, soldier)->speed * (on_stairs ? share * sim->rules.stairs_speed : share);
}

// For a step that is known to meet nothing.
static inline void movement_step_freely(Sim *sim, int soldier, Vec2 end) {
    Body *body = &sim->bodies[soldier];
    body->velocity = vec2_scale(vec2_sub(end, body->at), TICKS_PER_SECOND);
    body->at = end;
}

// Whatever `wish` is, the step is no longer than full speed allows, ends clear of walls, and never
// takes the soldier more than a squeeze into another body.
void movement_step(Sim *sim, int soldier, Vec2 wish, const Neighbours *near);

// Moves a standing soldier out of whatever overlaps it. False if nothing does.
bool movement_make_room(Sim *sim, int soldier, const Neighbours *near);
