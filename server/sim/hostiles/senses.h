// What camps come to know.
#pragma once

#include "server/sim/fog.h"
#include "server/sim/hostiles/camp.h"

Watch senses_watch_of(const Sim *sim, const Camp *camp);
void senses_look(Sim *sim);   // after everyone has moved
void senses_listen(Sim *sim); // after the shooting

void senses_make_noise(Sim *sim, Circle noise, Vec2 clue);
// Each tick, for one that has a mind: it notices what is amiss, and calls the others.
void senses_think(Sim *sim, Camp *camp);
