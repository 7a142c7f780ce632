#include "server/store/sqlite/commits.h"

enum {
    JOURNAL_BYTE = 18, // of the header
    JOURNAL_ROLLBACK = 1,
};

// A count starts at random, so that two saves never have the same, and so high that it always takes
// eight bytes. The row then never moves, and a write that a power cut tears cannot garble it.
static const char MAKE_COUNT[] =
    "CREATE TABLE IF NOT EXISTS commits (made INTEGER NOT NULL, copied INTEGER NOT NULL) STRICT;"
    "INSERT INTO commits SELECT (1 << 61) + (random() & ((1 << 61) - 1)), 0"
    "  WHERE NOT EXISTS (SELECT * FROM commits);"
    "UPDATE commits SET copied = made WHERE copied = 0";

typedef struct Count {
    int64_t made, copied;
} Count;

static bool read_row(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    *(Count *)context = (Count){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    return true;
}

static bool read_count(Database *store, Count *count, Error *error) {
    return database_each(store, "SELECT made, copied FROM commits", read_row, count, error);
}

// If a reader or a full disk prevents it, the commit is still safe in the log.
static void empty_the_log(Database *store) {
    sqlite3_busy_timeout(store->database, 0);
    if (sqlite3_wal_checkpoint_v2(store->database, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
        SQLITE_OK) {
        store->commits_copied = store->commits_made;
    }
    sqlite3_busy_timeout(store->database, BUSY_MILLISECONDS);
}

bool commits_start(Database *store, Error *error) {
    Count count = {0};
    bool ok = database_exec(store, "BEGIN IMMEDIATE", error) &&
              database_exec(store, MAKE_COUNT, error) && read_count(store, &count, error) &&
              database_exec(store, "COMMIT", error);
    store->commits_made = count.made;
    store->commits_copied = count.copied;
    if (ok) {
        empty_the_log(store);
    }
    return ok;
}

static bool is_in_place(Database *store, Error *error) {
    int has_moved = 0;
    sqlite3_file_control(store->database, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return !has_moved ||
           FAIL(error, "the save has been moved, deleted or replaced; put it back, or "
                       "take a copy with sortie-admin backup and restart on that");
}

// What SQLite remembers of the file would hide that another has been copied over it.
bool commits_begin(Database *store, Error *error) {
    Count count = {0};
    sqlite3_db_release_memory(store->database);
    return is_in_place(store, error) && database_exec(store, "BEGIN IMMEDIATE", error) &&
           read_count(store, &count, error) &&
           (count.made == store->commits_made ||
            FAIL(error, "another save has been copied over this one; restart to play that")) &&
           database_run(store, error, "UPDATE commits SET made = made + 1, copied = ?", "l",
                        store->commits_copied);
}

bool commits_end(Database *store, bool ok, Error *error) {
    ok = ok && is_in_place(store, error) && database_exec(store, "COMMIT", error);
    if (!sqlite3_get_autocommit(store->database)) {
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    if (ok) {
        store->commits_made++;
        empty_the_log(store);
    }
    return ok || FAIL_AT(error, "%s", store->path.text);
}

// Zero if it has none, or cannot be read.
static Count peek_at_count(Database *store, bool ignores_log) {
    Count count = {0};
    Error unread;
    if (database_open_to_read(store, ignores_log, &unread)) {
        read_count(store, &count, &unread);
    }
    database_close(store);
    return count;
}

// A backup has never been written through a log, and its header says so.
static bool is_a_backup(const char *path) {
    Buffer header = {0};
    bool is_one = file_read_start(path, JOURNAL_BYTE + 1, &header, &(Error){0}) &&
                  header.size > JOURNAL_BYTE && header.bytes[JOURNAL_BYTE] == JOURNAL_ROLLBACK;
    buffer_free(&header);
    return is_one;
}

// A save's own log takes it from some count between `copied` and `made` to the second. The log is
// read before and after, so that a server that is committing meanwhile is not misjudged.
bool commits_log_is_foreign(Database *store) {
    if (file_size(database_side_file(store->path.text, "-wal").text) == 0) {
        return false;
    }
    if (is_a_backup(store->path.text)) {
        return true;
    }
    Count before = peek_at_count(store, false);
    Count own = peek_at_count(store, true);
    Count after = peek_at_count(store, false);
    return own.made != 0 && after.made != 0 && (own.made < before.copied || own.made > after.made);
}
