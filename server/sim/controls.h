// What a script may do to a map. All of it is for after a step, and what it causes is added to that
// step's events. A squad's number must be that of one which is here.
#pragma once

#include "server/sim/hostiles/muster.h"
#include "server/sim/types.h"

// Gives the squads that are here, in order of number.
const int *sim_squad_numbers(const Sim *sim, int *count);
bool sim_has_squad(const Sim *sim, int squad); // any number is safe
bool sim_squad_is_a_players(const Sim *sim, int squad);
int sim_hostile_team(const Sim *sim);
bool sim_report_body(const Sim *sim, EntityId id, BodyReport *report); // false if there is none

// Adds a squad that no player has. Returns its number, or -1 if there is no room.
int sim_levy(Sim *sim, int team, Vec2 at, const Muster *muster, bool returns);

// These two are not for a player's. With a goal it has a mind of its own, and fights its way there.
void sim_dismiss(Sim *sim, int squad);
void sim_send(Sim *sim, int squad, Vec2 goal);

// One that is no player's does nothing of its own accord from then on, but fight where it stands.
void sim_command(Sim *sim, int squad, const Order *order);

void sim_bring_back(Sim *sim, int squad, const Vec2 *to); // NULL for where it came onto the map
void sim_wound(Sim *sim, EntityId id, int hp);

bool sim_set_door(Sim *sim, int object, ObjectState state); // false if someone is in the way
void sim_bar_object(Sim *sim, int object, bool is_barred);

// Hostiles, doors and squads as they started.
void sim_restart(Sim *sim);
