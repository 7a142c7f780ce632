// Zip files, from anyone and made by any tool. Nothing is ever unpacked onto the disk.
#pragma once

#include "common/os/folder.h"

#define ARCHIVE_ENDING ".zip"

enum {
    MAX_ARCHIVE_BYTES = 256 << 20, // of the zip, and of all that is in it
    MAX_ARCHIVE_ENTRIES = 16384,
    MAX_ARCHIVE_READ_BYTES = 1 << 30, // in all, since every map may name one large tileset
};

typedef struct Archive Archive;

// NULL for one that is over a limit, or has an entry that is encrypted, a link, there twice, or
// named for somewhere outside it. Names are then from the innermost folder that holds everything,
// as path_tidy gives them.
Archive *archive_open(const char *path, Error *error);
void archive_close(Archive *archive); // NULL is none

bool archive_has(const Archive *archive, const char *name); // a file or a folder

// As folder_list and folder_list_folders. The top is "".
Folder archive_list(const Archive *archive, const char *name, bool lists_folders);

// As file_read if it `is_whole`, and otherwise as file_read_start. The error does not name it.
bool archive_read(Archive *archive, const char *name, size_t limit, bool is_whole, Buffer *contents,
                  Error *error);

// Whether a file of that name is a readme or a licence.
bool archive_is_note(const char *name);

typedef struct ArchiveFile {
    const char *name;
    Buffer contents;
} ArchiveFile;

// The same files give the same bytes, whenever they were saved and whoever owns them.
bool archive_write(const char *path, const ArchiveFile *files, int count, Error *error);
