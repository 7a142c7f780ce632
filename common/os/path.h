// The names of files, as text. Nothing here looks at the disk. A slash works on every system.
#pragma once

#include "common/base/error.h"

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#define PATH_HAS_DRIVES true
#else
#define PATH_SEPARATORS "/"
#define PATH_HAS_DRIVES false
#endif

typedef struct Path {
    char text[4096];
} Path;

bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3);

bool path_is_absolute(const char *path);

// `name` as the file `neighbour` means it: from the folder that holds that file, unless absolute.
bool path_beside(Path *path, const char *neighbour, const char *name, Error *error);

// With slashes for backslashes, and no empty parts, no "." and no slash at either end. A ".." is
// left only at the start.
bool path_tidy(Path *path, const char *name, Error *error);

// Ignores the case of ASCII letters.
bool path_ends_with(const char *path, const char *ending);

// What follows the last separator.
const char *path_file_name(const char *path);
