// sortie-map check, repair and walk.
#pragma once

#include "server/apps/map_job.h"

// Each returns the status to exit with.
int prove_check(const MapJob *job);
int prove_repair(const MapJob *job);
int prove_walk(const MapJob *job);
