// server/sim/ai: how soldiers carry orders out. Players' squads and hostile ones run the same code.
//
// The layers, from the player down:
//   orders     checks, queues and starts what a squad is told
//   tasks      sees a started order through
//   errands    the task of walking up to an object and using it
//   paths      finds one path for the squad, within the tick's budget
//   formation  gives each soldier a slot and a place to end at (spots); march sets its pace
//   follow     turns a route into a point to aim at
//   steering   turns that into a velocity that avoids bodies and walls
//   (../movement.c takes the step)
// Beside them, for getting along:  traffic (turns at passages), yield and way (making way), stuck.
// And for fighting:  foes, lanes, engage (when to stop or move), positions (where to).
#pragma once

#include "server/sim/ai/foes.h"
#include "server/sim/ai/formation.h"
#include "server/sim/ai/lanes.h"
#include "server/sim/ai/orders.h"
#include "server/sim/ai/spots.h"

// Thinks for every squad and moves every soldier.
void ai_step(Sim *sim);

// Takes a soldier who has fallen or left out of all plans.
void ai_dismiss(Sim *sim, int soldier);
