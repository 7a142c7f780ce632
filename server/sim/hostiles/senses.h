// What camps come to know.
#pragma once

#include "server/sim/fog.h"
#include "server/sim/hostiles/camp.h"

Watch senses_watch_of(const Camp *camp);
void senses_look(Sim *sim);   // after everyone has moved
void senses_listen(Sim *sim); // after the shooting

void senses_make_noise(Sim *sim, Circle noise, Vec2 clue);
// One that has been fighting for a moment calls the others, so a quick kill or a flash stops that.
void senses_raise_alarm(Sim *sim, Camp *camp);
