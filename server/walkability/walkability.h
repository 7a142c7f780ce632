// server/walkability: what a real body can reach on a map, and how to mend one. It never trusts a
// graph of rooms and doors: it tries the body at every sample, and takes its graph from where that
// fits. Start at survey.h.
#pragma once

#include "server/walkability/openings.h" // walls, and cutting them
#include "server/walkability/repair.h"   // which to cut
#include "server/walkability/standing.h" // what is reached
#include "server/walkability/survey.h"   // where a body fits
