#include "server/store/postgres/postgres.h"

#include "server/store/postgres/changes.h"
#include "server/store/postgres/tables.h"
#include "server/store/postgres/turn.h"
#include "server/store/postgres/whole.h"
#include "server/store/sqlite/save_file.h"

typedef struct Postgres {
    Store store;
    Lease lease;
    Turns turns;
} Postgres;

static bool say_where(const Sql *sql, bool ok, Error *error) {
    return ok || FAIL_AT(error, "%s", sql_describe(sql->url).text);
}

// For a connection that was made for one thing.
static bool finish(Sql *sql, bool ok, Error *error) {
    say_where(sql, ok, error);
    sql_free(sql);
    return ok;
}

static void close_database(Store *store) {
    Lease *lease = &((Postgres *)store)->lease;
    lease_retire(lease);
    sql_free(&lease->sql);
    free(store);
}

static bool bring_up_to_date(Sql *sql, uint32_t seed, Error *error) {
    int version;
    return sql_end(sql,
                   sql_connect(sql, error) && sql_exec(sql, "BEGIN;" TAKE_THE_LOCK, error) &&
                       tables_read_version(sql, &version, error) &&
                       tables_migrate(sql, version, seed, error),
                   error);
}

static Store *open_database(const char *url, uint32_t seed, Saved *saved, Error *error) {
    Postgres *postgres = ALLOC(Postgres, 1);
    Lease *lease = &postgres->lease;
    lease->sql = sql_make(url);
    if (!say_where(&lease->sql,
                   bring_up_to_date(&lease->sql, seed, error) &&
                       whole_read(&lease->sql, saved, &lease->heard, error),
                   error)) {
        close_database(&postgres->store);
        return NULL;
    }
    return &postgres->store;
}

static bool enlist(Store *store, Registration *who, Error *error) {
    Lease *lease = &((Postgres *)store)->lease;
    lease->who = *who;
    bool ok = lease_register(lease, error);
    *who = lease->who;
    return say_where(&lease->sql, ok, error);
}

// Every server that is running has the same renames, so only the first finds any due.
static bool rename_in_database(Store *store, const Atlas *atlas, Saved *saved, Error *error) {
    Lease *lease = &((Postgres *)store)->lease;
    bool ok = lease_end(
        lease, lease_begin(lease, true, error) && changes_rename(&lease->sql, atlas, error), error);
    if (ok && atlas->rename_count > 0) {
        saved_free(saved);
        ok = whole_read(&lease->sql, saved, &lease->heard, error);
    }
    return say_where(&lease->sql, ok, error);
}

static bool write_to_database(Store *store, const Batch *batch, Error *error) {
    Postgres *postgres = (Postgres *)store;
    return say_where(&postgres->lease.sql,
                     turn_take(&postgres->turns, &postgres->lease, batch, error), error);
}

static bool back_up(Sql *sql, const char *path, Error *error) {
    Saved saved = {0};
    bool ok = say_where(sql, whole_read(sql, &saved, &(int64_t){0}, error), error) &&
              save_file_backend()->create(path, &saved, error);
    saved_free(&saved);
    return ok;
}

static bool edit_database(Store *store, const Edit *edit, Error *error) {
    Lease *lease = &((Postgres *)store)->lease;
    if (edit->kind == EDIT_BACKUP) {
        return back_up(&lease->sql, edit->text.text, error);
    }
    bool ok = lease_begin(lease, true, error) && changes_write_edit(&lease->sql, edit, error);
    return say_where(&lease->sql, lease_end(lease, ok, error), error);
}

static bool peek(const char *url, Saved *saved, Error *error) {
    Sql sql = sql_make(url);
    sql.only_reads = true;
    return finish(&sql, whole_read(&sql, saved, &(int64_t){0}, error), error);
}

static bool create(const char *url, const Saved *saved, Error *error) {
    Sql sql = sql_make(url);
    return finish(&sql, whole_create(&sql, saved, error), error);
}

static bool rename_schema(Sql *sql, Path *new_name, Error *error) {
    Path statement;
    return lease_reap(sql, error) && sql_exec(sql, "SELECT address FROM servers", error) &&
           (sql_rows(sql) == 0 || FAIL(error, "another server is using this save, at %s; stop it",
                                       sql_text(sql, 0, 0))) &&
           sql_exec(sql,
                    "SELECT 'sortie_old' || min(n) FROM generate_series(1, (SELECT count(*)"
                    " FROM pg_namespace)) AS n WHERE to_regnamespace('sortie_old' || n) IS NULL",
                    error) &&
           path_format(new_name, error, "the schema %s", sql_text(sql, 0, 0)) &&
           path_format(&statement, error, "ALTER SCHEMA sortie RENAME TO %s",
                       sql_text(sql, 0, 0)) &&
           sql_exec(sql, statement.text, error);
}

static bool set_aside(const char *url, Path *new_name, Error *error) {
    Sql sql = sql_make(url);
    int version;
    bool ok = sql_connect(&sql, error) && sql_exec(&sql, "BEGIN;" TAKE_THE_LOCK, error) &&
              tables_read_version(&sql, &version, error) &&
              (version == 0 || rename_schema(&sql, new_name, error));
    return finish(&sql, sql_end(&sql, ok, error), error);
}

const Backend *postgres_backend(void) {
    static const Backend BACKEND = {.open = open_database,
                                    .close = close_database,
                                    .enlist = enlist,
                                    .rename = rename_in_database,
                                    .write = write_to_database,
                                    .edit = edit_database,
                                    .peek = peek,
                                    .create = create,
                                    .set_aside = set_aside,
                                    .describe = sql_describe};
    return &BACKEND;
}
