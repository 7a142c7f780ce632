// Opening a save: telling whose it is without touching it, and bringing its schema up to date.
#include "common/base/text.h"
#include "server/store/database.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define HELD_TEXT "another server is using this save; stop it, or give this one its own with --save"

enum {
    APPLICATION_ID = 0x536f7274, // "Sort"
    BUSY_MILLISECONDS = 2000,
};

// Entry n takes a save from version n to n + 1. A released one is never edited.
static const char *const MIGRATIONS[] = {
    "CREATE TABLE world (seed INTEGER NOT NULL) STRICT;"
    "CREATE TABLE flags (map TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (map, name))"
    "  STRICT, WITHOUT ROWID;"
    "CREATE TABLE players (id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  map TEXT NOT NULL, arrival_x REAL NOT NULL, arrival_y REAL NOT NULL,"
    "  facing_x REAL NOT NULL, facing_y REAL NOT NULL, shape INTEGER NOT NULL) STRICT;"
    "CREATE TABLE soldiers (player INTEGER NOT NULL REFERENCES players, number INTEGER NOT NULL,"
    "  weapon TEXT NOT NULL, x REAL NOT NULL, y REAL NOT NULL, wounds INTEGER NOT NULL,"
    "  holds_fire INTEGER NOT NULL, PRIMARY KEY (player, number)) STRICT, WITHOUT ROWID;"
    "CREATE TABLE items (player INTEGER NOT NULL REFERENCES players, item TEXT NOT NULL,"
    "  count INTEGER NOT NULL CHECK (count >= 0), PRIMARY KEY (player, item))"
    "  STRICT, WITHOUT ROWID;"
    "CREATE TABLE bans (key BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;",
};
static_assert(COUNT_OF(MIGRATIONS) == SAVE_VERSION, "each version has its migration");

typedef struct Identity {
    int application, version, tables;
} Identity;

static bool read_identity(sqlite3_stmt *row, void *context, Error *error) {
    Identity *identity = context;
    *identity = (Identity){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                           sqlite3_column_int(row, 2)};
    bool is_blank = identity->application == 0 && identity->version == 0 && identity->tables == 0;
    if (!is_blank && (identity->application != APPLICATION_ID || identity->version < 1)) {
        return FAIL(error, "this is some other program's database, not a Sortie save");
    }
    return identity->version <= SAVE_VERSION ||
           FAIL(error,
                "the save is from a newer Sortie: it has version %d, and this one reads up to %d",
                identity->version, SAVE_VERSION);
}

static bool read_integrity(sqlite3_stmt *row, void *context, Error *error) {
    (void)context;
    return strcmp(database_text(row, 0), "ok") == 0 ||
           FAIL(error, "the save is corrupt: %s", database_text(row, 0));
}

static bool has_log(const char *path) {
    Path log;
    Error too_long;
    return path_format(&log, &too_long, "%s-wal", path) && file_exists(log.text);
}

// Even a reader makes side files for a database that lacks them, unless it is told that nobody
// writes. With no log beside the save, nobody does.
static bool open_to_read(Store *store, Error *error) {
    char uri[3 * sizeof store->path.text + 32] = "file:";
    char *end = uri + strlen(uri);
    for (const char *letter = store->path.text; *letter; letter++) {
        end += sprintf(end, strchr("%?#", *letter) ? "%%%02x" : "%c", *letter);
    }
    sprintf(end, "%s", has_log(store->path.text) ? "" : "?immutable=1");
    return (sqlite3_open_v2(uri, &store->database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) ==
                SQLITE_OK &&
            sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS) == SQLITE_OK) ||
           database_fail(store, error);
}

static bool check_header(const Store *store, Error *error) {
    static const char MAGIC[] = "SQLite format 3";
    Buffer start = {0};
    bool ok = file_read_start(store->path.text, sizeof MAGIC, &start, error) &&
              (start.size == 0 ||
               (start.size == sizeof MAGIC && memcmp(start.bytes, MAGIC, sizeof MAGIC) == 0) ||
               FAIL(error, "this is not a Sortie save, or it is corrupt"));
    buffer_free(&start);
    return ok;
}

// Leaves the database open to read, in one transaction. A blank one has version 0.
static bool inspect(Store *store, int *version, Error *error) {
    Identity identity = {0};
    bool ok = check_header(store, error) && open_to_read(store, error) &&
              database_exec(store, "BEGIN", error) &&
              database_each(store,
                            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                            " FROM pragma_application_id, pragma_user_version",
                            read_identity, &identity, error) &&
              database_each(store, "PRAGMA integrity_check(1)", read_integrity, NULL, error);
    *version = identity.version;
    return ok;
}

static bool migrate(Store *store, int version, uint32_t seed, Error *error) {
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SAVE_VERSION);
    bool ok = database_exec(store, "BEGIN IMMEDIATE", error);
    for (int next = version; ok && next < SAVE_VERSION; next++) {
        ok = database_exec(store, MIGRATIONS[next], error);
    }
    return ok &&
           (version > 0 || database_run(store, error, "INSERT INTO world VALUES (?)", "u", seed)) &&
           database_exec(store, stamp, error) && database_exec(store, "COMMIT", error);
}

// A blank file turns to WAL with no rollback journal, which a crash could leave for the next start,
// whose read-only look could not play it back.
static bool open_to_write(Store *store, bool is_blank, Error *error) {
    return (sqlite3_open_v2(store->path.text, &store->database, SQLITE_OPEN_READWRITE, NULL) ==
                SQLITE_OK ||
            database_fail(store, error)) &&
           (!sqlite3_db_readonly(store->database, "main") ||
            FAIL(error, "the save is read-only")) &&
           sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS) == SQLITE_OK &&
           (!is_blank || database_exec(store, "PRAGMA journal_mode = MEMORY", error)) &&
           database_exec(store,
                         "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                         "PRAGMA foreign_keys = ON",
                         error);
}

static bool take_lock(Store *store, const char *path, Error *error) {
    store->lock = file_lock(path, error);
    return (store->lock != LOCK_HELD_ELSEWHERE || FAIL(error, "%s: " HELD_TEXT, path)) &&
           store->lock >= 0 && path_resolve(&store->path, path, error);
}

Store *store_open(const char *path, uint32_t seed, Saved *saved, Error *error) {
    *saved = (Saved){0};
    Store *store = ALLOC(Store, 1);
    int version = 0;
    bool ok = take_lock(store, path, error);
    if (ok) {
        // One that is up to date is read before it is opened to write, so that if its rows turn out
        // to make no sense, it is still untouched.
        ok = inspect(store, &version, error) &&
             (version < SAVE_VERSION || store_read_all(store, saved, error));
        database_close(store);
        ok = (ok && open_to_write(store, version == 0, error) &&
              (version == SAVE_VERSION ||
               (migrate(store, version, seed, error) && store_read_all(store, saved, error)))) ||
             FAIL_AT(error, "%s", path);
    }
    if (!ok) {
        saved_free(saved);
        store_close(store);
    }
    return ok ? store : NULL;
}

// The lock goes last: closing any descriptor of a file drops the locks that SQLite has on it.
void store_close(Store *store) {
    if (store) {
        database_close(store);
        file_unlock(store->lock);
        free(store);
    }
}

bool store_peek(const char *path, Saved *saved, Error *error) {
    *saved = (Saved){0};
    Store store = {0};
    int version = 0;
    bool ok = path_resolve(&store.path, path, error) &&
              ((inspect(&store, &version, error) &&
                (version == 0 || store_read_all(&store, saved, error))) ||
               FAIL_AT(error, "%s", path));
    database_close(&store);
    return ok;
}

// Both files get their new names before either loses its old, so a crash separates neither from
// the other.
static bool move_with_log(const char *path, const char *new_path, Error *error) {
    Path log;
    Path new_log;
    Path index;
    return path_format(&log, error, "%s-wal", path) &&
           path_format(&new_log, error, "%s-wal", new_path) &&
           path_format(&index, error, "%s-shm", path) &&
           (!file_exists(log.text) || file_link(log.text, new_log.text, error)) &&
           file_link(path, new_path, error) && file_remove(path, error) &&
           file_remove(log.text, error) && file_remove(index.text, error);
}

bool store_set_aside(const char *path, Path *new_path, Error *error) {
    new_path->text[0] = '\0';
    if (!file_exists(path)) {
        return true;
    }
    Store store = {0};
    bool ok = take_lock(&store, path, error);
    for (int number = 1;
         ok && (number == 1 || file_exists(new_path->text) || has_log(new_path->text)); number++) {
        ok = path_format(new_path, error, "%s.old%d", store.path.text, number);
    }
    ok = ok && move_with_log(store.path.text, new_path->text, error);
    file_unlock(store.lock);
    return ok;
}
