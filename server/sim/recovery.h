// How the players' team gets over a fight: medkits, reviving, and the return of a wiped squad.
#pragma once

#include "server/sim/state.h"

void recovery_step(Sim *sim);
