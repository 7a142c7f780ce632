// Taking turns at passages, the places that fit one at a time. A passage runs one way until it is
// empty; those who want the other way queue clear of its mouth.
#pragma once

#include "server/sim/ai/walk.h"

void traffic_open(Sim *sim);
void traffic_unshare(Sim *sim);

// For a soldier with a route. Takes or keeps the turn at the next passage if it can.
bool traffic_must_wait(Sim *sim, int soldier);

// Whether, where the soldier is, two can brush past each other if each keeps to a wall.
bool traffic_two_just_fit(const Sim *sim, int soldier);

// Where a waiting soldier goes meanwhile.
Intent traffic_wait(const Sim *sim, int soldier);
