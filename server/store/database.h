// A thin skin over SQLite, private to server/store.
#pragma once

#include "server/store/store.h"

#include <sqlite3.h>

enum {
    MAX_STATEMENTS = 16
};

typedef struct Statement {
    const char *sql;
    sqlite3_stmt *prepared;
} Statement;

struct Store {
    sqlite3 *database;
    int lock;
    Path path;
    Statement statements[MAX_STATEMENTS]; // those that database_run has prepared
};

// Says what SQLite and the system last had to say. Always false.
bool database_fail(const Store *store, Error *error);

bool database_exec(Store *store, const char *sql, Error *error);

// Runs a literal statement. `types` has a letter for each value: i for an int, u for a uint32_t,
// f for a float, t for text and k for a player's key.
bool database_run(Store *store, Error *error, const char *sql, const char *types, ...);

typedef bool RowReader(sqlite3_stmt *row, void *context, Error *error);
bool database_each(Store *store, const char *sql, RowReader *read_row, void *context, Error *error);

// Never NULL.
const char *database_text(sqlite3_stmt *row, int column);
void database_close(Store *store);

bool store_read_all(Store *store, Saved *saved, Error *error);
