// The arena: a 48x48 training ground with twelve targets, built by code with no randomness.
#pragma once

#include <string.h>

#include "protocol/types/level.h"

#define ARENA_NAME "arena"

// It has no file, and is asked for by its name wherever a map's path could be.
static inline bool arena_is_meant(const char *path) {
    return strcmp(path, ARENA_NAME) == 0;
}

// Release with level_free.
Level arena_build(void);
