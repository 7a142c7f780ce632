// Hostile squads. Each `hostile` object is a camp, whose mind gives its squad the same orders that
// a player would. Its squad's number comes after all the players'.
#pragma once

#include "server/sim/state.h"

// Reads the camps from the level, before the pools are sized. Returns how many soldiers they have.
int camps_survey(Sim *sim, const Level *level);

// At the start of a tick, before anyone moves.
void camps_step(Sim *sim);

// Lets them hear this tick's shots.
void camps_listen(Sim *sim);
