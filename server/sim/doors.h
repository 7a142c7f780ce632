// Doors. A shut one is a wall in the Sim's own map, so bodies, sight and bullets need know nothing
// of it. They are numbered as in the Ground.
#pragma once

#include "server/sim/state.h"

void doors_begin(Sim *sim); // gives the Sim its map and its navs
void doors_end(Sim *sim);
void doors_unshare(Sim *sim);

// After the ground has been patched in that box.
void doors_follow_ground(Sim *sim, Box changed);
uint64_t doors_hash(const Sim *sim, uint64_t hash);

// NOBODY if there is none.
int doors_of_object(const Sim *sim, int object);
int doors_in_cell(const Sim *sim, Cell cell);

// The doors whose centres are near enough that they might be within `margin` of the two points.
static inline Nearby doors_around(const Sim *sim, Vec2 a, Vec2 b, float margin) {
    return pointgrid_around(&sim->ground->door_grid, a, b, sim->ground->door_reach + margin);
}

ObjectState doors_state(const Sim *sim, int door);
ObjectState doors_lock(const Sim *sim, int door); // its state, were it shut

// A side knows a door as it last saw it. The second is for after everyone has moved, and the third
// then gives the objects that some side has learnt something of.
ObjectState doors_leaf_as_known(const Sim *sim, int door, int side);
void doors_be_seen(Sim *sim);
const int *doors_changed(const Sim *sim, int *count);
bool doors_is_shut(const Sim *sim, int door);
bool doors_let_through(const Sim *sim, int door, int squad); // it is open, or would open

uint64_t doors_digest_for(const Sim *sim, int squad); // of that, for every door

// Whether a path that stopped at a lock, when the digest was `then`, might now go farther.
static inline bool doors_have_changed(const Sim *sim, int squad, uint64_t then) {
    return then && then != doors_digest_for(sim, squad);
}

// What paths go by, and whether those leave any hope of one.
Keys doors_keys(const Sim *sim, int squad);
bool doors_may_join(const Sim *sim, const Nav *nav, int squad, Node from, Node to);

// Both tell the squad why not, if they fail.
bool doors_open(Sim *sim, int door, int soldier);
void doors_shut(Sim *sim, int door, int soldier);
void doors_report_lock(Sim *sim, int door, int squad);

// By nobody's hand. False if someone is in the way of one that is to shut.
bool doors_set(Sim *sim, int door, ObjectState state);
void doors_reset(Sim *sim);                           // to how they start
ObjectState doors_leaf(const Sim *sim, int door);     // its state, but for any lock
void doors_put(Sim *sim, int door, ObjectState leaf); // unheard, and to everyone's knowledge

// Blows those in the circle that can be. Only a player's blast is saved.
void doors_blow(Sim *sim, Circle blast, bool is_saved);
void doors_blow_one(Sim *sim, int door, bool is_saved);
bool doors_takes_a_charge(const Sim *sim, int door); // locked or not
