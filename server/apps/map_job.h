// What sortie-map has been asked to do.
#pragma once

#include "common/os/log.h"
#include "protocol/types/level.h"

typedef struct MapJob {
    Log log;
    const char *path;
    Level level; // unless the verb loads for itself
    const char *queries_path, *picture_path, *from, *goal, *difficulty;
    double radius, step, seconds;
    int walkers, seed, time_ms;
    bool json, ascii, art;
} MapJob;
