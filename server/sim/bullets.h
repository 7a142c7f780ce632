// Bullets in flight. Each tick's stretch is swept against walls and bodies, so none is skipped.
#pragma once

#include "server/sim/state.h"

void bullets_open(Sim *sim);
void bullets_reserve(Sim *sim); // after the roll has grown
void bullets_close(Sim *sim);
void bullets_unshare(Sim *sim);
void bullets_clear(Sim *sim);
uint64_t bullets_hash(const Sim *sim, uint64_t hash);

// While the pool is full, nobody attacks.
bool bullets_have_room(const Sim *sim);

// A soldier, or an object.
typedef struct Shooter {
    EntityId id;
    int squad, side, gear; // an object's squad is EVERYONE
    Vec2 at, facing;
    Sides hidden_from; // if it has no body to say so
} Shooter;

// Every pellet of one shot, the way that the shooter faces. `foe` may be NOBODY.
void bullets_fire(Sim *sim, const Shooter *shooter, int foe, Vec2 aim);
void bullets_step(Sim *sim);
