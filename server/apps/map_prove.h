// sortie-map check, repair and walk.
#pragma once

#include "common/os/log.h"
#include "protocol/types/level.h"

// What sortie-map has been asked to do.
typedef struct MapJob {
    Log log;
    const char *path;
    Level level; // unless the verb loads for itself
    const char *queries_path, *picture_path, *from, *goal, *site, *time, *difficulty;
    double radius, step, seconds;
    int walkers, seed, time_ms;
    bool json, ascii, art;
} MapJob;

// Each returns the status to exit with.
int prove_check(const MapJob *job);
int prove_repair(const MapJob *job);
int prove_walk(const MapJob *job);
