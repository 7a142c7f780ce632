// What hostiles do besides shoot.
#pragma once

#include "server/sim/hostiles/camp.h"

// Turns idle guards: the way that the author said, to the doors, or now this way and now that.
void tactics_keep_watch(Sim *sim, const Camp *camp);

// Turns all of it to the door that an enemy at its clue would come through. False if it sees none.
bool tactics_hold_an_angle(Sim *sim, const Camp *camp);
void tactics_turn_to(Sim *sim, const Camp *camp, Vec2 point);

void tactics_begin_fight(const Sim *sim, Camp *camp);

// Now and then in a fight. The first is true while it is getting away.
bool tactics_fall_back(Sim *sim, Camp *camp);
bool tactics_find_hiding_place(Sim *sim, const Camp *camp, int soldier, Vec2 *place);
void tactics_flank(Sim *sim, Camp *camp);
void tactics_throw(Sim *sim, Camp *camp);
