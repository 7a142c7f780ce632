// Hostiles calling each other. One that has been fighting for a moment calls those in earshot, so
// a quick kill or a flash stops that. Where the rules give the map an alarm, it has stages, and a
// shot that is heard or a body that is found is reason enough to call.
#pragma once

#include "server/sim/types.h"

struct Camp;

// Each tick. The first is for each camp that has a mind, and gives the soldier who has just called
// the others, or -1. The second comes after those.
int alarm_think(Sim *sim, struct Camp *camp);
void alarm_step(Sim *sim);

AlarmStage sim_alarm(const Sim *sim);
AlarmStage sim_alarm_to_show(const Sim *sim); // none on a quiet map that has never had a hostile
void sim_set_alarm(Sim *sim, bool is_raised); // it does nothing on a map that has none
