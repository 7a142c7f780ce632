// Squads that follow another, by the stairs too, and neutrals, who cower and flee.
#pragma once

#include "server/sim/hostiles/camp.h"

// Each tick, in place of a mind, for one that has someone standing.
void followers_think(Sim *sim, Camp *camp);
