// The worlds on this machine: those shipped, and the user's own in WORLDS_FOLDER.
#pragma once

#include "common/os/vfs.h"

#define SHIPPED_FOLDER "../share/sortie/" // from the program's

typedef enum WorldSource {
    WORLD_NOWHERE, // and the error says where it was looked for
    WORLD_BY_PATH,
    WORLD_SHIPPED,
    WORLD_INSTALLED,
} WorldSource;

// What `--world` means by that, tried in the order above.
WorldSource installed_find(const char *name, Path *path, Error *error);

// Copies a zip in under its own name. Another of that name is kept as NAME.zip.old1, and so on.
bool installed_add(const char *zip, Path *path, Error *error);
