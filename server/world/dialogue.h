// A player talking to an NPC. Each player has a conversation of their own, and it pauses nobody.
#pragma once

#include "server/world/state.h"

void dialogue_begin(World *world, int squad, const Dialogue *dialogue, int npc);

// Shows a script's own dialogue of one node, and takes it over. Its answers only have prices: the
// script is told which was picked, and the rest is up to it.
void dialogue_show_menu(World *world, int squad, Dialogue *menu);

// `option` counts among the answers that the player was shown.
void dialogue_choose(World *world, int squad, int option);

// Goes on from an answer that had to be saved. `does` is empty if the script need not know.
void dialogue_resume(World *world, int squad, int node, const char *does);

// Ends it if the squad has walked away.
void dialogue_step(World *world, int squad);
void dialogue_end(World *world, int squad);

// What the squad's player is being shown; zeroed if nothing.
Talk dialogue_talk(const World *world, int squad);
