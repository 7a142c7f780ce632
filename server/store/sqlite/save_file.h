// A save in one file, which one server holds. All use of SQLite is in this folder.
#pragma once

#include "server/store/backend.h"
#include "server/store/sqlite/migrations.h"

const Backend *save_file_backend(void);

// As store_restore, from one file to another.
bool save_file_restore(const char *backup, const char *path, Path *old_path, Error *error);

// As store_peek, in a version that had these migrations.
bool save_file_peek_with(const char *path, Migrations migrations, Saved *saved, Error *error);
