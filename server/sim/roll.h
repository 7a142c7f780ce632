// Who is on the map, and the room that they take. It grows as squads come.
#pragma once

#include "server/sim/state.h"

void roll_open(Sim *sim, const SimDesc *desc, int camps, int camp_soldiers);
void roll_close(Sim *sim);
void roll_unshare(Sim *sim);

// Makes room for a squad of players and for all the hostiles who may yet come, which can move the
// arrays of bodies, soldiers and routes.
void roll_reserve(Sim *sim, int soldiers);

// For a camp that will appear again, or for the first time without being on the map's file.
void roll_expect(Sim *sim, int soldiers);

// False if the number is taken or the map is full.
bool roll_has_room(const Sim *sim, int number, int soldiers);

// Lists a squad, with a free place for each soldier, who must then be put there.
Squad *roll_enter(Sim *sim, int number, int team, const SquadDesc *desc);
void roll_leave(Sim *sim, int number);
// One body, in the place that the id had if that is free. There must be room.
int roll_take_body(Sim *sim, EntityId id);
void roll_free_body(Sim *sim, int body);
