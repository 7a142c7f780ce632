// Players' squads joining the world, leaving it, and passing between its maps as plain values.
#pragma once

#include "server/world/state.h"

// For the inputs that join a squad, give it its goods and take it away.
void members_apply(World *world, const Input *input);

// Puts a squad on a loaded map at once. False if its number is taken or it does not fit.
bool members_place(World *world, int squad, uint32_t account, int map, const SquadDesc *desc);

// Gives a squad that is on a map other soldiers, at full health, where its leader is. `names` has
// a phrase or NULL for each. False if there is no room.
bool members_equip(World *world, int squad, SquadDesc desc, const char *const *names);

void members_name_soldier(Member *member, int rank, const char *name); // a phrase, or NULL

// The squad, which is on a map, goes to that team's spawn with the same soldiers and wounds.
void members_change_team(World *world, int squad, int team);

// Releases what a member owns.
void members_forget(Member *member);

// The squad stays where it is until that map is loaded.
void members_send(World *world, int squad, int map, const char *arrival);
void members_travel(World *world, int squad);

// NO_SQUAD if that account is not playing.
int members_find(const World *world, uint32_t account);
