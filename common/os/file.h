// Whole files and their names. Every error names the file. What is written, linked or removed is
// on the disk when the call returns.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

typedef struct Path {
    char text[4096];
} Path;

// Reads a regular file of at most `limit` bytes into an empty buffer. Anything else, such as a pipe
// that might never end, is refused. A zero byte follows the contents and is not counted.
bool file_read(const char *path, size_t limit, Buffer *contents, Error *error);

// The same, but of a longer file it reads the first `limit` bytes.
bool file_read_start(const char *path, size_t limit, Buffer *contents, Error *error);

bool file_exists(const char *path);

// Zero for one that is not there, or is not a regular file.
int64_t file_size(const char *path);

// A new name outlasts a power cut only once its folder is synced. Not every file system can do
// that, so it is done where it can be and never fails.
void file_sync_folder_of(const char *path);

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

// Whether the file that was locked has lost its last name.
bool file_is_deleted(int lock);

// Gives a file a second name, which must be free.
bool file_link(const char *path, const char *new_path, Error *error);

// Succeeds if it is not there.
bool file_remove(const char *path, Error *error);

// Gives a file to whoever owns `model`, or its folder if it is not there, as far as this user may.
void file_copy_owner(const char *model, const char *path);

// Whether nobody but its owner has access to it.
bool file_is_private(const char *path);

// `name` under $XDG_DATA_HOME/sortie. The second also makes the folders above it.
bool path_of_data_file(Path *path, const char *name, Error *error);
bool path_in_data_folder(Path *path, const char *name, Error *error);

// `name` under $XDG_CONFIG_HOME/sortie, with the folders above it made.
bool path_in_config_folder(Path *path, const char *name, Error *error);

// `name` under $XDG_CACHE_HOME/sortie, likewise.
bool path_in_cache_folder(Path *path, const char *name, Error *error);

// `name` from the folder that holds the running program.
bool path_beside_program(Path *path, const char *name, Error *error);

bool path_format(Path *path, Error *error, const char *format, ...) PRINTF_LIKE(3);

// The one name of something that exists: absolute, and through no symbolic link.
bool path_resolve(Path *path, const char *name, Error *error);

// `name` as the file `neighbour` means it: from the folder that holds that file, unless absolute.
bool path_beside(Path *path, const char *neighbour, const char *name, Error *error);

// What follows the last slash.
const char *path_file_name(const char *path);
