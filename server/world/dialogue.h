// A player talking to an NPC. Each player has a conversation of their own, and it pauses nobody.
#pragma once

#include "server/world/state.h"

void dialogue_begin(World *world, int squad, const Dialogue *dialogue, int npc);

// `option` counts among the answers that the player was shown.
void dialogue_choose(World *world, int squad, int option);

// Goes on from an answer that had to be saved.
void dialogue_resume(World *world, int squad, int node);

// Ends it if the squad has walked away.
void dialogue_step(World *world, int squad);
void dialogue_end(World *world, int squad);

// What the squad's player is being shown; zeroed if nothing.
Talk dialogue_talk(const World *world, int squad);
