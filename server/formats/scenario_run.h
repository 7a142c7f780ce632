// Running a scenario that has been read.
#pragma once

#include "server/formats/scenario.h"

// Opens a sandbox with the squads in place. The scenario must outlive it. The second starts one
// afresh that the first has opened, and bakes nothing again.
bool scenario_start(const Scenario *scenario, Sandbox *sandbox, Error *error);

bool scenario_restart(const Scenario *scenario, Sandbox *sandbox, Error *error);

// Runs the next tick with its orders. Start `*next_order` at zero.
void scenario_step(const Scenario *scenario, Sandbox *sandbox, int *next_order);

// The map that a trace shows and that expectations are about: the one that squad 0 is on.
const Sim *scenario_scene(const World *world);
