// Transactions that end up in the save's own file, and in no other file that takes its place.
//
// SQLite commits to a log beside the save, and cannot tell whose log it is. So each commit is
// copied from the log at once, and is counted: the count shows when a save and a log, or a save and
// a running server, do not belong together.
#pragma once

#include "server/store/sqlite/database.h"

// After opening it to write. A save that has no count yet is given one.
bool commits_start(Database *store, Error *error);

// Commits if `ok`, and otherwise rolls back. End a transaction even if beginning it failed.
bool commits_begin(Database *store, Error *error);
bool commits_end(Database *store, bool ok, Error *error);

// Whether the log beside a save was left by another, over which this one has since been copied.
// The database must be closed, and is left so.
bool commits_log_is_foreign(Database *store);
