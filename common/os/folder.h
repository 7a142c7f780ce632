// What is in a folder.
#pragma once

#include "common/os/file.h"

enum {
    MAX_FOLDER_FILES = 65536
};

// Zeroed is empty. Release with folder_free.
typedef struct Folder {
    char **names; // in byte order
    int count;
} Folder;

// Its regular files, less the hidden ones and editors' backups, whose names end in ~.
bool folder_list(const char *path, Folder *folder, Error *error);
bool folder_list_folders(const char *path, Folder *folder, Error *error);
void folder_free(Folder *folder);

bool folder_exists(const char *path);

// Whether a list would have a file of that name.
bool folder_shows(const char *name);

// A number that changes when a file is saved, or when a folder gains or loses one.
uint64_t folder_stamp(const char *path);

// One that only its owner can open. Succeeds if it is already there.
bool folder_make(const char *path, Error *error);
