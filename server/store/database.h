// A thin skin over SQLite, private to server/store.
#pragma once

#include "common/os/file.h"
#include "server/store/saved.h"

#include <sqlite3.h>

enum {
    MAX_STATEMENTS = 32,
    BUSY_MILLISECONDS = 2000,
};

typedef struct Statement {
    const char *sql;
    sqlite3_stmt *prepared;
} Statement;

struct Store {
    sqlite3 *database;
    int lock;
    Path path;
    Error warning;
    int64_t commits_made, commits_copied; // see commits.h
    Statement statements[MAX_STATEMENTS]; // those that database_run has prepared
};

// Says what SQLite and the system last had to say. Always false.
bool database_fail(const Store *store, Error *error);

bool database_exec(Store *store, const char *sql, Error *error);

// Runs a literal statement. `types` has a letter for each value: i for an int, u for a uint32_t,
// l for an int64_t, f for a float, t for text and k for a player's key.
bool database_run(Store *store, Error *error, const char *sql, const char *types, ...);

typedef bool RowReader(sqlite3_stmt *row, void *context, Error *error);
bool database_each(Store *store, const char *sql, RowReader *read_row, void *context, Error *error);

// Never NULL.
const char *database_text(sqlite3_stmt *row, int column);
// With `ignores_log`, it reads the save's own file alone, and makes no side file.
bool database_open_to_read(Store *store, bool ignores_log, Error *error);
bool database_open_to_write(Store *store, Error *error);

// Opens `copy`, which is zeroed, on all that `source` holds. Close it even if this fails.
bool database_open_copy_in_memory(Store *copy, Store *source, Error *error);

void database_close(Store *store);

// Copies it to a file that does not exist yet, and that gets its name only once it is whole.
bool database_copy(Store *store, const char *path, Error *error);

// SQLite's side files: "-wal", the log; "-shm", its index; and "-journal".
Path database_side_file(const char *path, const char *suffix);
