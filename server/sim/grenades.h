// Thrown things. Each flies in an arc over whatever is low, lies until its fuse is out, and then
// hurts, stuns or smokes. Like a bullet, it does nothing to the thrower's own team.
#pragma once

#include "server/sim/types.h"

typedef struct Grenade Grenade;

void grenades_open(Sim *sim);
void grenades_close(Sim *sim);
void grenades_clear(Sim *sim);
void grenades_step(Sim *sim);
uint64_t grenades_hash(const Sim *sim, uint64_t hash);

// How many the squad carries, less those that it has thrown and not yet paid for.
int grenades_in_stock(const Sim *sim, int squad, int gear);
bool grenades_have_room(const Sim *sim);
bool grenades_are_pending(const Sim *sim, int squad); // one of its own has yet to go off

// There must be room. A player's is a dud unless it is paid for, and waits to go off until it is.
Grenade *grenades_throw(Sim *sim, int soldier, int gear, Vec2 to);
void sim_settle_throw(Sim *sim, int number, bool is_paid);

// Adds one that is paid for, as it is described. There must be room.
void grenades_add(Sim *sim, Grenade grenade);

// Whether a body there would be within `margin` of what goes off there.
bool grenades_would_reach(const Sim *sim, const Gear *gear, Vec2 blast, Vec2 at, float margin);

// Of an explosive's damage, what it does there.
float grenades_share(const Gear *gear, Vec2 blast, Vec2 at);
// Above the ground, in units.
float grenades_height(const Sim *sim, const Grenade *grenade);
