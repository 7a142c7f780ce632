// Where this system keeps a user's files, and the running program.
#pragma once

#include "common/os/path.h"

typedef enum Home {
    HOME_DATA,
    HOME_CONFIG,
    HOME_CACHE,
} Home;

// `name` in Sortie's folder of that kind, which may not be there yet.
bool home_find(Path *path, Home home, const char *name, Error *error);

// `name` from the folder that holds the running program.
bool path_beside_program(Path *path, const char *name, Error *error);
