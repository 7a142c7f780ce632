// A camp's mood, and the orders that it gives its squad: the same that a player would.
#pragma once

#include "server/sim/hostiles/camp.h"

// Each tick, for one that has someone standing.
void mind_think(Sim *sim, Camp *camp);

void mind_go_about_business(Sim *sim, Camp *camp); // all that a neutral does while all is calm
void mind_calm(Sim *sim, Camp *camp);              // it forgets, and goes back to its post
void mind_take_goal(Sim *sim, Camp *camp, Vec2 goal);
