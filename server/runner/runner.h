// server/runner: driving a World with no server round it. Start at sandbox.h.
#pragma once

#include "server/runner/lockstep.h" // a tick whenever a program asks for one
#include "server/runner/scenario.h" // orders at set times, and what is expected of them
#include "server/runner/trace.h"    // a run as JSON
#include "server/runner/verify.h"   // a recording, run again
