// sortie-map generate.
#pragma once

#include "server/apps/map_job.h"

// Returns the status to exit with.
int generate_world(const MapJob *job);
