// What sortie-map has been asked to do.
#pragma once

#include "common/os/log.h"
#include "protocol/types/level.h"

typedef struct MapJob {
    Log log;
    const char *path;
    Level level; // unless the verb loads for itself
    const char *queries_path, *picture_path, *from;
    double radius, step, seconds;
    int walkers, seed;
    bool json, ascii;
} MapJob;

// Each returns the status to exit with.
int prove_check(const MapJob *job);
int prove_repair(const MapJob *job);
int prove_walk(const MapJob *job);
