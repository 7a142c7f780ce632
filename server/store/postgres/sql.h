// A thin skin over libpq. Nothing here waits for ever: a database that has gone quiet loses its
// connection, which sql_connect makes again.
#pragma once

#include "common/os/clock.h"
#include "common/os/path.h"
#include "server/store/saved.h"

#include <jansson.h>
#include <libpq-fe.h>

// Release with sql_free.
typedef struct Sql {
    char *url;
    PGconn *connection; // NULL while there is none
    PGresult *result;   // of the last statement
    Micros patience;    // with one
    bool only_reads;    // so a standby will do
} Sql;

Sql sql_make(const char *url);
void sql_free(Sql *sql);

// Its user, host, port and database alone.
Path sql_describe(const char *url);

// Does nothing if it is connected already.
bool sql_connect(Sql *sql, Error *error);

// Ends the sessions of servers that have fallen silent while holding up others.
bool sql_evict_the_stalled(Sql *sql, Error *error);

// Runs statements that have no values.
bool sql_exec(Sql *sql, const char *script, Error *error);

// Runs one. `types` has a letter for each value: i for an int, u for a uint32_t, l for an int64_t,
// b for a bool, t for text, k for a key, and j for a json_t *, which is released.
bool sql_run(Sql *sql, Error *error, const char *statement, const char *types, ...);

// A transaction that may take as long as a whole save needs. `begin` is its first statement.
bool sql_begin_long(Sql *sql, const char *begin, Error *error);

// Commits if `ok`, and otherwise rolls back. End a transaction even if beginning it failed.
bool sql_end(Sql *sql, bool ok, Error *error);

// The rows of the last statement. A null is empty, false or zero.
int sql_rows(const Sql *sql);
int64_t sql_rows_changed(const Sql *sql);
const char *sql_text(const Sql *sql, int row, int column);
int64_t sql_number(const Sql *sql, int row, int column);
bool sql_is_true(const Sql *sql, int row, int column);
void sql_key(const Sql *sql, int row, int column, uint8_t key[SAVED_KEY_BYTES]);

// As much as fits, made plain.
void sql_copy_text(const Sql *sql, int row, int column, char *to, size_t capacity);
#define SQL_COPY(array, sql, row, column) sql_copy_text(sql, row, column, (array), sizeof(array))

// In the form that PostgreSQL reads as bytea.
json_t *sql_json_from_key(const uint8_t key[SAVED_KEY_BYTES]);
