// Opening a save: telling whose it is without touching it, and bringing its schema up to date.
#include "server/store/sqlite/save_file.h"

#include "common/base/text.h"
#include "server/store/sqlite/commits.h"
#include "server/store/sqlite/reading.h"
#include "server/store/sqlite/writing.h"

#include <string.h>

#define HELD_TEXT "another server is using this save; stop it, or give this one its own with --save"

typedef struct Identity {
    int application, version, tables;
} Identity;

static bool read_identity(sqlite3_stmt *row, void *context, Error *error) {
    Identity *identity = context;
    *identity = (Identity){sqlite3_column_int(row, 0), sqlite3_column_int(row, 1),
                           sqlite3_column_int(row, 2)};
    bool is_blank = identity->application == 0 && identity->version == 0 && identity->tables == 0;
    return is_blank || (identity->application == SAVE_APPLICATION_ID && identity->version >= 1) ||
           FAIL(error, "this is some other program's database, not a Sortie save");
}

static bool check_not_newer(int version, int newest, Error *error) {
    return version <= newest ||
           FAIL(error,
                "the save is from a newer Sortie: it has version %d, and this one reads up to %d",
                version, newest);
}

static bool read_integrity(sqlite3_stmt *row, void *context, Error *error) {
    (void)context;
    return strcmp(database_text(row, 0), "ok") == 0 ||
           FAIL(error, "the save is corrupt: %s", database_text(row, 0));
}

static bool has_log(const char *path) {
    return file_exists(database_side_file(path, "-wal").text);
}

static bool check_header(const Database *store, Error *error) {
    static const char MAGIC[] = "SQLite format 3";
    Buffer start = {0};
    bool ok = file_read_start(store->path.text, sizeof MAGIC, &start, error) &&
              (start.size == 0 ||
               (start.size == sizeof MAGIC && memcmp(start.bytes, MAGIC, sizeof MAGIC) == 0) ||
               FAIL(error, "this is not a Sortie save, or it is corrupt"));
    buffer_free(&start);
    return ok;
}

// Leaves the database open to read, in one transaction. A blank one has version 0. Even a reader
// makes side files, unless it is told that nobody writes; and with no log, nobody does.
static bool inspect(Database *store, int newest, int *version, bool *log_is_foreign, Error *error) {
    Identity identity = {0};
    bool ok = check_header(store, error);
    *log_is_foreign = ok && commits_log_is_foreign(store);
    ok = ok && database_open_to_read(store, *log_is_foreign || !has_log(store->path.text), error) &&
         database_exec(store, "BEGIN", error) &&
         database_each(store,
                       "SELECT *, (SELECT count(*) FROM sqlite_schema)"
                       " FROM pragma_application_id, pragma_user_version",
                       read_identity, &identity, error) &&
         check_not_newer(identity.version, newest, error) &&
         database_each(store, "PRAGMA integrity_check(1)", read_integrity, NULL, error);
    *version = identity.version;
    return ok;
}

static bool note_wal_mode(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    *(bool *)context = strcmp(database_text(row, 0), "wal") == 0;
    return true;
}

static bool is_in_wal_mode(Database *store) {
    bool is_wal = true;
    database_each(store, "PRAGMA journal_mode", note_wal_mode, &is_wal, &(Error){0});
    return is_wal;
}

// A file turns to WAL with no rollback journal, which a crash could leave for the next start, whose
// read-only look could not play it back.
static bool open_to_write(Database *store, Error *error) {
    return database_open_to_write(store, error) &&
           (is_in_wal_mode(store) || database_exec(store, "PRAGMA journal_mode = MEMORY", error)) &&
           database_exec(store,
                         "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL;"
                         "PRAGMA foreign_keys = ON",
                         error);
}

static bool find_free_name(const char *path, Path *new_path, Error *error) {
    bool ok = true;
    for (int number = 1;
         ok && (number == 1 || file_exists(new_path->text) || has_log(new_path->text)); number++) {
        ok = path_format(new_path, error, "%s.old%d", path, number);
    }
    return ok;
}

static bool remove_side_files(const char *path, Error *error) {
    return file_remove(database_side_file(path, "-wal").text, error) &&
           file_remove(database_side_file(path, "-shm").text, error);
}

static bool set_log_aside(Database *store, Error *error) {
    Path old;
    if (!find_free_name(store->path.text, &old, error)) {
        return false;
    }
    old = database_side_file(old.text, "-wal");
    error_format(&store->store.warning,
                 "the log beside the save was another save's, and is kept as %s", old.text);
    return file_link(database_side_file(store->path.text, "-wal").text, old.text, error) &&
           remove_side_files(store->path.text, error);
}

static bool take_lock(Database *store, const char *path, Error *error) {
    store->lock = file_lock(path, error);
    return (store->lock != LOCK_HELD_ELSEWHERE || FAIL(error, "%s: " HELD_TEXT, path)) &&
           store->lock >= 0 && path_resolve(&store->path, path, error);
}

// The reader knows only the newest schema, and the file must stay as it is.
static bool read_migrated(Database *store, Migrations migrations, int version, Saved *saved,
                          Error *error) {
    if (version == migrations.count) {
        return reading_read_all(store, saved, error);
    }
    Database copy = {0};
    bool ok = database_open_copy_in_memory(&copy, store, error) &&
              database_exec(&copy, "PRAGMA foreign_keys = ON", error) &&
              migrations_run(&copy, migrations, version, 0, error) &&
              reading_read_all(&copy, saved, error);
    database_close(&copy);
    return ok;
}

// An older Sortie cannot open what this one has migrated.
static bool keep_old_version(Database *store, int version, Error *error) {
    Path old = {""};
    bool ok = database_exec(store, "COMMIT", error) &&
              find_free_name(store->path.text, &old, error) &&
              (database_copy(store, old.text, error) ||
               FAIL_AT(error, "it must be copied before it is brought up to date"));
    error_format(&store->store.remark,
                 "the save has been brought up from version %d; as it was, it is kept as %s",
                 version, old.text);
    return ok;
}

// It is read before it is opened to write, so that if its rows turn out to make no sense, it is
// still untouched. An empty file's side files are those of a save that has gone.
static bool open_and_read(Database *store, uint32_t seed, Saved *saved, Error *error) {
    Migrations migrations = migrations_of_this_version();
    int version = 0;
    bool log_is_foreign;
    bool ok = (file_size(store->path.text) > 0 || remove_side_files(store->path.text, error)) &&
              inspect(store, SAVE_VERSION, &version, &log_is_foreign, error) &&
              (version == 0 || read_migrated(store, migrations, version, saved, error)) &&
              (version == 0 || version == SAVE_VERSION || keep_old_version(store, version, error));
    database_close(store);
    return ok && (!log_is_foreign || set_log_aside(store, error)) && open_to_write(store, error) &&
           (version == SAVE_VERSION || migrations_run(store, migrations, version, seed, error)) &&
           (version > 0 || reading_read_all(store, saved, error)) && commits_start(store, error);
}

// The lock goes last: closing any descriptor of a file drops the locks that SQLite has on it.
static void close_file(Store *self) {
    Database *store = (Database *)self;
    database_close(store);
    file_unlock(store->lock);
    free(store);
}

static Store *open_file(const char *path, uint32_t seed, Saved *saved, Error *error) {
    Database *store = ALLOC(Database, 1);
    if (take_lock(store, path, error) &&
        (open_and_read(store, seed, saved, error) || FAIL_AT(error, "%s", path))) {
        return &store->store;
    }
    close_file(&store->store);
    return NULL;
}

static bool rescue(Store *self, Path *new_path, Error *error) {
    Database *store = (Database *)self;
    return !file_is_deleted(store->lock) || (find_free_name(store->path.text, new_path, error) &&
                                             database_copy(store, new_path->text, error));
}

// Leaves the database open.
static bool peek(Database *store, const char *path, Migrations migrations, int *version,
                 Saved *saved, Error *error) {
    *saved = (Saved){0};
    return path_resolve(&store->path, path, error) &&
           ((inspect(store, migrations.count, version, &(bool){false}, error) &&
             (*version == 0 || read_migrated(store, migrations, *version, saved, error))) ||
            FAIL_AT(error, "%s", path));
}

// A file with no tables can be a copy that was made without its log, so it is not called empty.
static bool check_not_blank(const char *path, int version, Error *error) {
    return version > 0 ||
           FAIL(error,
                "%s: there is no game in this file; if it is a copy, its -wal file was left behind",
                path);
}

static bool peek_at_file(const char *path, Saved *saved, Error *error) {
    return save_file_peek_with(path, migrations_of_this_version(), saved, error);
}

bool save_file_peek_with(const char *path, Migrations migrations, Saved *saved, Error *error) {
    Database store = {0};
    int version = 0;
    bool ok = peek(&store, path, migrations, &version, saved, error) &&
              check_not_blank(path, version, error);
    database_close(&store);
    return ok;
}

// Both files get their new names before either loses its old, so a crash separates neither from
// the other.
static bool move_with_log(const char *path, const char *new_path, Error *error) {
    return (!has_log(path) || file_link(database_side_file(path, "-wal").text,
                                        database_side_file(new_path, "-wal").text, error)) &&
           file_link(path, new_path, error) && file_remove(path, error) &&
           remove_side_files(path, error);
}

static bool set_aside(const char *path, Path *new_path, Error *error) {
    new_path->text[0] = '\0';
    if (!file_exists(path)) {
        return true;
    }
    Database store = {0};
    bool ok = take_lock(&store, path, error) && find_free_name(store.path.text, new_path, error) &&
              move_with_log(store.path.text, new_path->text, error);
    file_unlock(store.lock);
    return ok;
}

// The copy is whole before the old save is touched. A save behind a symbolic link stays behind it.
bool save_file_restore(const char *backup, const char *path, Path *old_path, Error *error) {
    Database source = {0};
    Saved saved;
    int version = 0;
    Path place;
    bool ok = peek(&source, backup, migrations_of_this_version(), &version, &saved, error) &&
              check_not_blank(backup, version, error) && database_exec(&source, "COMMIT", error) &&
              (file_exists(path) ? path_resolve(&place, path, error)
                                 : path_format(&place, error, "%s", path));
    Path copy = database_side_file(ok ? place.text : path, ".restored");
    ok = ok && database_copy(&source, copy.text, error);
    database_close(&source);
    saved_free(&saved);
    if (!ok) {
        return false;
    }
    file_copy_owner(place.text, copy.text);
    ok = set_aside(place.text, old_path, error) && remove_side_files(place.text, error) &&
         file_link(copy.text, place.text, error);
    file_remove(copy.text, &(Error){0});
    return ok;
}

static bool create(const char *path, const Saved *saved, Error *error) {
    Database draft = {0};
    bool ok = database_open_in_memory(&draft, error) &&
              migrations_run(&draft, migrations_of_this_version(), 0, saved->seed, error) &&
              writing_write_all(&draft, saved, error) && database_copy(&draft, path, error);
    database_close(&draft);
    return ok;
}

static bool rename_in_file(Store *store, const Atlas *atlas, Saved *saved, Error *error) {
    return renames_carry_out((Database *)store, atlas, saved, error);
}

static bool write_to_file(Store *store, const Batch *batch, Error *error) {
    return writing_write_batch((Database *)store, batch, error);
}

static bool edit_file(Store *store, const Edit *edit, Error *error) {
    return writing_write_edit((Database *)store, edit, error);
}

static Path describe(const char *path) {
    Path name;
    TEXT_COPY(name.text, path);
    return name;
}

const Backend *save_file_backend(void) {
    static const Backend BACKEND = {.open = open_file,
                                    .close = close_file,
                                    .rename = rename_in_file,
                                    .write = write_to_file,
                                    .edit = edit_file,
                                    .rescue = rescue,
                                    .peek = peek_at_file,
                                    .create = create,
                                    .set_aside = set_aside,
                                    .describe = describe};
    return &BACKEND;
}
