// A thin skin over SQLite, private to this folder.
#pragma once

#include "server/store/backend.h"

#include <sqlite3.h>

enum {
    MAX_STATEMENTS = 32,
    BUSY_MILLISECONDS = 2000,
};

typedef struct Statement {
    const char *sql;
    sqlite3_stmt *prepared;
} Statement;

typedef struct Database {
    Store store;
    sqlite3 *database;
    int lock;
    Path path;
    int64_t commits_made, commits_copied; // see commits.h
    Statement statements[MAX_STATEMENTS]; // those that database_run has prepared
} Database;

// Says what SQLite and the system last had to say. Always false.
bool database_fail(const Database *store, Error *error);

bool database_exec(Database *store, const char *sql, Error *error);

// Runs a literal statement. `types` has a letter for each value: i for an int, u for a uint32_t,
// l for an int64_t, t for text and k for a player's key.
bool database_run(Database *store, Error *error, const char *sql, const char *types, ...);

typedef bool RowReader(sqlite3_stmt *row, void *context, Error *error);
bool database_each(Database *store, const char *sql, RowReader *read_row, void *context,
                   Error *error);

// Never NULL.
const char *database_text(sqlite3_stmt *row, int column);
// With `ignores_log`, it reads the save's own file alone, and makes no side file.
bool database_open_to_read(Database *store, bool ignores_log, Error *error);
bool database_open_to_write(Database *store, Error *error);

bool database_open_in_memory(Database *store, Error *error);

// Opens `copy`, which is zeroed, on all that `source` holds. Close it even if this fails.
bool database_open_copy_in_memory(Database *copy, Database *source, Error *error);

void database_close(Database *store);

// Copies it to a file that does not exist yet, and that gets its name only once it is whole.
bool database_copy(Database *store, const char *path, Error *error);

// SQLite's side files: "-wal", the log; "-shm", its index; and "-journal".
Path database_side_file(const char *path, const char *suffix);
