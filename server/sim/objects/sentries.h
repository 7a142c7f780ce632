// What objects do in a tick: go with their carriers, take hits and blasts, come into sight, watch
// and fire.
#pragma once

#include "server/sim/types.h"

void sentries_look(Sim *sim);  // after everyone has moved
void sentries_fight(Sim *sim); // before the bullets fly
void sentries_feel(Sim *sim);  // after they and the grenades have
// Whatever lies where a wall has come is moved to the nearest floor.
void sentries_follow_terrain(Sim *sim);
