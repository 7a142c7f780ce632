// server/sim/ai: how soldiers carry orders out. Players' squads and hostile ones run the same code.
//
// The layers, from the player down. Each calls only those below it.
//   ../orders  checks, queues and starts what a squad is told, and sees each kind through
//   tasks      gives soldiers an order, and takes it from them; regroup closes them up afterwards
//   paths      finds one path for the squad, within the tick's budget
//   formation  gives each soldier a slot and a place to end at (spots); march sets its pace
//   steering   turns a point to aim at (follow) into a velocity that avoids bodies and walls
//   walk       one soldier's goal and route; it asks for a path by joining one of the queues
//   (../movement.c takes the step)
// Beside them, for getting along:  traffic (turns at passages), yield (making way), stuck, stride
// (keeping a heading) and doorways.
// And for fighting:  foes, lanes, engage (when to stop or move), positions and vantages (where
// to), dodge (live grenades) and aid (the fallen).
#pragma once

#include "server/sim/state.h"

// Thinks for every squad and moves every soldier.
void ai_step(Sim *sim);
