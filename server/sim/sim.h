// server/sim: one map, running. The state plus one tick's inputs gives the next state plus events.
// It has no socket, file, clock or global, a step seldom allocates, and a run repeats bit for bit.
// Outsiders call the functions named sim_. What a player may see of it is in views.h.
#pragma once

#include "server/sim/casualties.h"
#include "server/sim/controls.h"
#include "server/sim/grenades.h"
#include "server/sim/hash.h" // comparing runs
#include "server/sim/hostiles/alarm.h"
#include "server/sim/hostiles/camps.h" // hostile squads
#include "server/sim/hostiles/muster.h"
#include "server/sim/modifiers.h"
#include "server/sim/objects/light.h"
#include "server/sim/objects/objects.h"
#include "server/sim/objects/sightings.h"
#include "server/sim/objects/usage.h" // chests, portals and the like
#include "server/sim/orders/orders.h"
#include "server/sim/outbox.h"   // events and requests
#include "server/sim/recovery.h" // healing
#include "server/sim/reports.h"  // reading it
#include "server/sim/run.h"      // making one
#include "server/sim/squads.h"   // squads coming and going
#include "server/sim/step.h"     // one tick
#include "server/sim/terrain.h"
