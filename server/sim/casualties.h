// The fallen: bleeding, being carried, and being left behind. Reviving them is in recovery.h.
#pragma once

#include "server/sim/types.h"

// For a tick in which it has lain with nobody helping.
void casualties_bleed(Sim *sim, int fallen);

void casualties_lift(Sim *sim, int carrier, int fallen);
void casualties_put_down(Sim *sim, int carrier); // it need not be carrying anyone

// After everyone has moved.
void casualties_go_with_carriers(Sim *sim);

// For a squad that is about to go to another map. Those who are carried have been rescued and,
// where the fallen bleed out, those who are not have died.
void sim_count_casualties(Sim *sim, int number);
