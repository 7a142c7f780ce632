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

// For one of the server's. With no leader (-1), it stops.
void sim_follow(Sim *sim, int squad, int leader);
void sim_alert(Sim *sim, int squad, Vec2 clue);
void sim_calm(Sim *sim, int squad);
const char *sim_mood(const Sim *sim, int squad);
// For any squad: gives each enemy that it sees in turn, and then zero. Start `*cursor` at zero.
EntityId sim_next_seen(const Sim *sim, int squad, int *cursor);
void sim_make_noise(Sim *sim, Circle noise);
int sim_squad_of_object(const Sim *sim, int object); // -1 if it has none on the map
bool sim_muster_object(Sim *sim, int object); // one that has just been made; false for no room
// Whether a body of that radius would stand on floor there, clear of objects and of everyone.
bool sim_has_room_at(const Sim *sim, Circle place);
void sim_follow_changes(Sim *sim); // once all of a tick's have been made

void sim_bring_back(Sim *sim, int squad, const Vec2 *to); // NULL for where it came onto the map
void sim_wound(Sim *sim, EntityId id, int hp);

bool sim_set_door(Sim *sim, int object, ObjectState state); // false if someone is in the way

// Hostiles, doors, objects, ground and squads as they started.
void sim_restart(Sim *sim);
