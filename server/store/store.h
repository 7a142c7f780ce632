// server/store: the save, and the only user of SQLite. The rest of the server knows only this:
// everything is read once, and changes are written in batches, each whole or not at all.
#pragma once

#include "common/os/file.h"
#include "server/store/migrations.h"
#include "server/store/renames.h"
#include "server/store/saved.h"
#include "server/store/store_write.h"

// Reads all of a save, which is made with `seed` if it does not exist, and holds it against other
// servers. NULL for a file that is newer, corrupt, foreign or held, which is left as it was.
Store *store_open(const char *path, uint32_t seed, Saved *saved, Error *error);
void store_close(Store *store);

// What the operator should know about how it was opened, or NULL.
const char *store_warning(const Store *store);

// If the save was deleted while open, writes what it held to a new name beside where it was.
// That is left empty if there was no need.
bool store_rescue(Store *store, Path *new_path, Error *error);

// Reads a save with no writing and no holding, so a server may be running. An older one is brought
// up to date in memory.
bool store_peek(const char *path, Saved *saved, Error *error);

// The same, as a version that had these migrations would do it.
bool store_peek_with(const char *path, Migrations migrations, Saved *saved, Error *error);

// Moves a save to a new name beside it. That is left empty if there was no save.
bool store_set_aside(const char *path, Path *new_path, Error *error);

// Makes the save a copy of a backup, once that is seen to be sound. Sets any old one aside.
bool store_restore(const char *backup, const char *path, Path *old_path, Error *error);
