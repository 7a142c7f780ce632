// Which team a player is in, and the squads that the server plays where a team is short.
#pragma once

#include "server/world/state.h"

// The one that was asked for, if players may join it; otherwise the one with the fewest.
int teams_choose(const World *world, const char *asked);

// The team's own spawn if that map has it, or else the usual.
Vec2 teams_take_spawn(const World *world, Sim *sim, int team);

// After a step.
void teams_fill(World *world, int map);
