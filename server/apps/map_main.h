#pragma once

#include "server/apps/map_job.h"
// sortie-map generate.

// Returns the status to exit with.
int generate_world(const MapJob *job);
