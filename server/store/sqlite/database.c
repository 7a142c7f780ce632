#include "server/store/sqlite/database.h"

#include "common/os/system_error.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool database_fail(const Database *store, Error *error) {
    int code = sqlite3_errcode(store->database) & 0xff;
    int cause =
        code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(store->database) : 0;
    error_format(error, "%s%s%s%s", code == SQLITE_CORRUPT ? "the save is corrupt: " : "",
                 sqlite3_errmsg(store->database), cause ? ": " : "", cause ? strerror(cause) : "");
    error->may_pass = code == SQLITE_BUSY || code == SQLITE_LOCKED || code == SQLITE_FULL ||
                      code == SQLITE_IOERR || code == SQLITE_NOMEM || code == SQLITE_PROTOCOL ||
                      system_error_may_pass(cause);
    return false;
}

bool database_exec(Database *store, const char *sql, Error *error) {
    return sqlite3_exec(store->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           database_fail(store, error);
}

static sqlite3_stmt *prepare_once(Database *store, const char *sql) {
    Statement *statement = store->statements;
    while (statement->sql && statement->sql != sql) {
        statement++;
        assert(statement < store->statements + MAX_STATEMENTS);
    }
    if (!statement->sql &&
        sqlite3_prepare_v2(store->database, sql, -1, &statement->prepared, NULL) == SQLITE_OK) {
        statement->sql = sql;
    }
    return statement->prepared;
}

bool database_run(Database *store, Error *error, const char *sql, const char *types, ...) {
    sqlite3_stmt *statement = prepare_once(store, sql);
    if (!statement) {
        return database_fail(store, error);
    }
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i') {
            sqlite3_bind_int(statement, i + 1, va_arg(values, int));
        } else if (types[i] == 'u') { // NOLINT(bugprone-branch-clone): the types differ
            sqlite3_bind_int64(statement, i + 1, va_arg(values, uint32_t));
        } else if (types[i] == 'l') {
            sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
        } else if (types[i] == 't') {
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
        } else {
            sqlite3_bind_blob(statement, i + 1, va_arg(values, const uint8_t *), SAVED_KEY_BYTES,
                              SQLITE_STATIC);
        }
    }
    va_end(values);
    bool ok = sqlite3_step(statement) == SQLITE_DONE || database_fail(store, error);
    sqlite3_reset(statement);
    return ok;
}

bool database_each(Database *store, const char *sql, RowReader *read_row, void *context,
                   Error *error) {
    sqlite3_stmt *statement;
    bool ok = sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) == SQLITE_OK ||
              database_fail(store, error);
    for (int result; ok && (result = sqlite3_step(statement)) != SQLITE_DONE;) {
        ok = result == SQLITE_ROW ? read_row(statement, context, error)
                                  : database_fail(store, error);
    }
    sqlite3_finalize(statement);
    return ok;
}

const char *database_text(sqlite3_stmt *row, int column) {
    const unsigned char *text = sqlite3_column_text(row, column);
    return text ? (const char *)text : "";
}

// A service may have nowhere to put temporary files.
static bool open_with(Database *store, const char *name, int flags, Error *error) {
    return ((sqlite3_open_v2(name, &store->database, flags, NULL) == SQLITE_OK &&
             sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS) == SQLITE_OK) ||
            database_fail(store, error)) &&
           database_exec(store, "PRAGMA temp_store = MEMORY", error);
}

bool database_open_to_read(Database *store, bool ignores_log, Error *error) {
    char uri[3 * sizeof store->path.text + 32] = "file:";
    char *end = uri + strlen(uri);
    for (const char *letter = store->path.text; *letter; letter++) {
        end += sprintf(end, strchr("%?#", *letter) ? "%%%02x" : "%c", *letter);
    }
    sprintf(end, "%s", ignores_log ? "?immutable=1" : "");
    return open_with(store, uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, error);
}

bool database_open_to_write(Database *store, Error *error) {
    return open_with(store, store->path.text, SQLITE_OPEN_READWRITE, error) &&
           (!sqlite3_db_readonly(store->database, "main") || FAIL(error, "the save is read-only"));
}

bool database_open_in_memory(Database *store, Error *error) {
    return open_with(store, ":memory:", SQLITE_OPEN_READWRITE, error);
}

bool database_open_copy_in_memory(Database *copy, Database *source, Error *error) {
    if (!database_open_in_memory(copy, error)) {
        return false;
    }
    sqlite3_backup *backup = sqlite3_backup_init(copy->database, "main", source->database, "main");
    bool is_whole = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    return (sqlite3_backup_finish(backup) == SQLITE_OK && is_whole) || database_fail(copy, error);
}

// A name that is too long gives one that no file has.
Path database_side_file(const char *path, const char *suffix) {
    Path side;
    return path_format(&side, &(Error){0}, "%s%s", path, suffix) ? side : (Path){""};
}

bool database_copy(Database *store, const char *path, Error *error) {
    Path draft = database_side_file(path, ".partial");
    if (file_exists(path) || file_exists(draft.text)) {
        return FAIL(error, "%s: there is already such a file, or one that ends in .partial", path);
    }
    bool ok = file_create_private(draft.text, (Bytes){0}, error) &&
              (database_run(store, error, "VACUUM INTO ?", "t", draft.text) ||
               FAIL_AT(error, "%s", path)) &&
              file_append(draft.text, (Bytes){0}, error) && // which syncs it
              file_link(draft.text, path, error);
    file_remove(database_side_file(draft.text, "-journal").text, &(Error){0});
    file_remove(draft.text, &(Error){0});
    return ok;
}

void database_close(Database *store) {
    for (Statement *statement = store->statements; statement < store->statements + MAX_STATEMENTS;
         statement++) {
        sqlite3_finalize(statement->prepared);
        *statement = (Statement){0};
    }
    sqlite3_close(store->database);
    store->database = NULL;
}
