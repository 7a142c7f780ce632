// Choosing the openings that let every room be reached within its own zone.
#pragma once

#include "server/walkability/openings.h"
#include "server/walkability/survey.h"

// `from` is where the flood starts; NULL for the first spawn. The same level always gives the same
// openings, and none can be done without. Release them with free().
Opening *repair_find_openings(const Level *level, Probe probe, const Vec2 *from, Progress progress,
                              int *count);
