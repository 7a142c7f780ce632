// What each system does to files in its own way. Include file.h, which has the rest.
#pragma once

#include "common/os/path.h"

// A new name outlasts a power cut only once its folder is synced. Not every file system can do
// that, so it is done where it can be and never fails.
void file_sync_folder_of(const char *path);

// Whether the file that was locked has lost its last name.
bool file_is_deleted(int lock);

// Gives a file to whoever owns `model`, or its folder if it is not there, as far as this user may.
void file_copy_owner(const char *model, const char *path);

// Whether nobody but its owner, and those who run the system, has access to it.
bool file_is_private(const char *path);

// Whether no file may be called that, whatever its extension, as with "con" on Windows.
bool file_name_is_reserved(const char *name);

// The one name of something that exists: absolute, and through no symbolic link.
bool path_resolve(Path *path, const char *name, Error *error);

// The rest are for common/os alone. A failure sets errno.

typedef enum DiskUse {
    DISK_READ,
    DISK_LOCK, // makes it, private, if need be
    DISK_CREATE,
    DISK_CREATE_PRIVATE,
    DISK_APPEND, // likewise
    DISK_OVERWRITE,
} DiskUse;

// A descriptor that no child inherits, or -1.
int disk_open(const char *path, DiskUse use);

bool disk_sync(int file);
bool disk_sync_contents(int file); // a pipe needs none, and succeeds

// False only if another holds it. It keeps nobody from reading or writing.
bool disk_try_lock(int file);

bool disk_link(const char *path, const char *new_path);   // which must be free
bool disk_rename(const char *path, const char *new_path); // which is replaced
bool disk_make_folder(const char *path);                  // a private one

void disk_touch(const char *path);
double disk_changed_at(const char *path); // in seconds; zero if it is not there

// Where this system keeps a user's files.
typedef enum Home {
    HOME_DATA,
    HOME_CONFIG,
    HOME_CACHE,
} Home;

// `name` in Sortie's folder of that kind, which may not be there yet.
bool home_find(Path *path, Home home, const char *name, Error *error);

// `name` from the folder that holds the running program.
bool path_beside_program(Path *path, const char *name, Error *error);
