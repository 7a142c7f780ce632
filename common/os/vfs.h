// A world's files, in a folder or in a zip. Either way a path starts with the world's own, as in
// "fort.zip/tiles/stone.tsx". Wherever a Vfs is taken, NULL stands for the whole disk.
//
// A world that may be a stranger's is *confined*: a zip, or a folder among the user's installed
// worlds. No path or link leads out of it. What `pack` took from outside a world is kept in
// OUTSIDE_FOLDER, under a name made from the path, so that no map need be rewritten; a folder that
// has one of those is confined too.
#pragma once

#include "common/os/archive.h"

#include <jansson.h>

#define WORLDS_FOLDER "worlds/" // in the data folder
#define OUTSIDE_FOLDER "_outside"

typedef struct Vfs Vfs;

// Whether it is a folder, or is named as a zip.
bool vfs_is_world(const char *path);

// It fails, with NULL, only for a zip.
Vfs *vfs_open(const char *path, Error *error);
void vfs_close(Vfs *vfs);

// As file_exists, folder_list and folder_list_folders. What is forbidden exists, so that reading it
// can say why.
bool vfs_has(Vfs *vfs, const char *path);
bool vfs_list(Vfs *vfs, const char *path, Folder *folder, Error *error);
bool vfs_list_folders(Vfs *vfs, const char *path, Folder *folder, Error *error);

// As file_read and file_read_start. Only the first counts the file as a part of the world; after
// the others, vfs_keep does.
bool vfs_read(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error);
bool vfs_try(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error);
bool vfs_peek(Vfs *vfs, const char *path, size_t limit, Buffer *contents, Error *error);
void vfs_keep(Vfs *vfs, const char *path);

// The keys are paths: all that were asked for, but by vfs_peek; and those kept that lie outside.
json_t *vfs_asked(const Vfs *vfs);
json_t *vfs_outside(const Vfs *vfs);

// Writes a zip of all that has been kept.
bool vfs_pack(const Vfs *vfs, const char *path, Error *error);
