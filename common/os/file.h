// Whole files and their names. Every error names the file. What is written, linked or removed is
// on the disk when the call returns.
#pragma once

#include "common/base/alloc.h"
#include "common/os/disk.h"

// Reads a regular file of at most `limit` bytes into an empty buffer. Anything else, such as a pipe
// that might never end, is refused. A zero byte follows the contents and is not counted.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);

// The same, but of a longer file it reads the first `limit` bytes.
bool file_read_start(const char *path, size_t limit, Buffer *contents, Error *error);

bool file_exists(const char *path);

// Zero for one that is not there, or is not a regular file.
int64_t file_size(const char *path);

// Makes a file that only its owner can read, whole or not at all. If another process makes it
// first, that one stands and this still succeeds.
bool file_create_private(const char *path, Bytes contents, Error *error);

// Makes a file or replaces it, whole or not at all.
bool file_replace(const char *path, Bytes contents, Error *error);

// Adds to the end of a file, making it if need be.
bool file_append(const char *path, Bytes contents, Error *error);

enum {
    LOCK_FAILED = -1,
    LOCK_HELD_ELSEWHERE = -2
};

// Locks a file against other processes, making it if need be. Returns what to unlock it with, or
// one of the two above.
int file_lock(const char *path, Error *error);
void file_unlock(int lock);

// Gives a file a second name, which must be free.
bool file_link(const char *path, const char *new_path, Error *error);

// Whatever has the new name is replaced.
bool file_rename(const char *path, const char *new_path, Error *error);

// Succeeds if it is not there.
bool file_remove(const char *path, Error *error);

// `name` in the user's data folder. The second also makes the folders above it.
bool path_of_data_file(Path *path, const char *name, Error *error);
bool path_in_data_folder(Path *path, const char *name, Error *error);

// Likewise for settings, and for what can be had again.
bool path_in_config_folder(Path *path, const char *name, Error *error);
bool path_in_cache_folder(Path *path, const char *name, Error *error);
