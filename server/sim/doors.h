// Doors. A shut one is a wall in the Sim's own map, so bodies, sight and bullets need know nothing
// of it. They are numbered as in the Ground.
#pragma once

#include "server/sim/state.h"

void doors_begin(Sim *sim); // gives the Sim its map and its navs
void doors_end(Sim *sim);
void doors_follow_flags(Sim *sim); // those that were blown before stay so
uint64_t doors_hash(const Sim *sim, uint64_t hash);

// NOBODY if there is none.
int doors_of_object(const Sim *sim, int object);
int doors_in_cell(const Sim *sim, Cell cell);

// The doors whose centres are near enough that they might be within `margin` of the two points.
static inline Nearby doors_around(const Sim *sim, Vec2 a, Vec2 b, float margin) {
    return pointgrid_around(&sim->ground->door_grid, a, b, sim->ground->door_reach + margin);
}

ObjectState doors_state(const Sim *sim, int door);
bool doors_is_shut(const Sim *sim, int door);
bool doors_let_through(const Sim *sim, int door, int squad); // it is open, or would open

// What paths go by, and whether those leave any hope of one.
Keys doors_keys(const Sim *sim, int squad);
bool doors_may_join(const Sim *sim, const Nav *nav, int squad, Node from, Node to);

// Both tell the squad why not, if they fail.
bool doors_open(Sim *sim, int door, int soldier);
void doors_shut(Sim *sim, int door, int soldier);
void doors_report_lock(Sim *sim, int door, int squad);

// Blows those in the circle that can be. Only a player's blast is saved.
void doors_blow(Sim *sim, Circle blast, bool is_saved);
