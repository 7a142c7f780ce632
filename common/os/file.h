// Whole files and their names. Every error names the file.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

typedef struct Path {
    char text[4096];
} Path;

// Reads a regular file of at most `limit` bytes into an empty buffer. Anything else, such as a pipe
// that might never end, is refused. A zero byte follows the contents and is not counted.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);

bool file_exists(const char *path);

// Makes a file that only its owner can read, whole or not at all. If another process makes it
// first, that one stands and this still succeeds.
bool file_create_private(const char *path, Bytes contents, Error *error);

// Adds to the end of a file, making it if need be.
bool file_append(const char *path, Bytes contents, Error *error);

// Takes a lock on an existing file until the process ends. False if another process has it.
bool file_claim(const char *path);

// Whether nobody but its owner has access to it.
bool file_is_private(const char *path);

// `name` under $XDG_DATA_HOME/sortie. The second also makes the folders above it.
bool path_of_data_file(Path *path, const char *name, Error *error);
bool path_in_data_folder(Path *path, const char *name, Error *error);

// `name` as the file `neighbour` means it: from the folder that holds that file, unless absolute.
bool path_beside(Path *path, const char *neighbour, const char *name, Error *error);

// What follows the last slash.
const char *path_file_name(const char *path);
