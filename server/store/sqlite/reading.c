#include "server/store/sqlite/reading.h"

#include <string.h>

#include "common/base/text.h"

static bool read_seed(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    ((Saved *)context)->seed = (uint32_t)sqlite3_column_int64(row, 0);
    return true;
}

static bool read_flag(sqlite3_stmt *row, void *context, Error *error) {
    return saved_add_flag(context, database_text(row, 0), error);
}

static bool read_rename(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    saved_add_rename(context, database_text(row, 0), database_text(row, 1));
    return true;
}

static bool read_player(sqlite3_stmt *row, void *context, Error *error) {
    Bytes key = {.data = sqlite3_column_blob(row, 1)};
    key.size = (size_t)sqlite3_column_bytes(row, 1);
    return saved_add_player(context, sqlite3_column_int64(row, 0), key, database_text(row, 2),
                            database_text(row, 3), database_text(row, 4), error);
}

static bool read_item(sqlite3_stmt *row, void *context, Error *error) {
    return saved_add_item(context, sqlite3_column_int64(row, 0), database_text(row, 1),
                          sqlite3_column_int64(row, 2), error);
}

static bool read_note(sqlite3_stmt *row, void *context, Error *error) {
    Note note = saved_note(database_text(row, 1), sqlite3_column_int(row, 2), database_text(row, 3),
                           database_text(row, 4));
    return saved_add_note(context, sqlite3_column_int64(row, 0), note, error);
}

static bool read_part(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    saved_add_part(&((Saved *)context)->maps, database_text(row, 0), database_text(row, 1),
                   database_text(row, 2));
    return true;
}

static bool read_ban(sqlite3_stmt *row, void *context, Error *error) {
    if (sqlite3_column_bytes(row, 0) != SAVED_KEY_BYTES) {
        return FAIL(error, "the save is corrupt: a banned key is not %d bytes", SAVED_KEY_BYTES);
    }
    buffer_append(&((Saved *)context)->bans, sqlite3_column_blob(row, 0), SAVED_KEY_BYTES);
    return true;
}

static bool note_secret(sqlite3_stmt *row, void *context, Error *error) {
    (void)row, (void)error;
    ((Saved *)context)->has_secret = true;
    return true;
}

static bool read_secret(sqlite3_stmt *row, void *context, Error *error) {
    if (sqlite3_column_bytes(row, 0) != SAVED_KEY_BYTES) {
        return FAIL(error, "the save is corrupt: the world's key is not %d bytes", SAVED_KEY_BYTES);
    }
    memcpy(((Saved *)context)->secret, sqlite3_column_blob(row, 0), SAVED_KEY_BYTES);
    return note_secret(row, context, error);
}

// Only a copy of a shared save has that table.
static bool read_any_secret(Database *store, Saved *saved, Error *error) {
    Saved probe = {0};
    return database_each(store, "SELECT 1 FROM sqlite_schema WHERE name = 'secret'", note_secret,
                         &probe, error) &&
           (!probe.has_secret ||
            database_each(store, "SELECT key FROM secret", read_secret, saved, error));
}

bool reading_read_all(Database *store, Saved *saved, Error *error) {
    return read_any_secret(store, saved, error) &&
           database_each(store, "SELECT key FROM bans ORDER BY key", read_ban, saved, error) &&
           database_each(store, "SELECT old, new FROM renames", read_rename, saved, error) &&
           database_each(store, "SELECT seed FROM world", read_seed, saved, error) &&
           database_each(store, "SELECT map || '/' || name FROM flags", read_flag, saved, error) &&
           database_each(store, "SELECT id, key, name, map, squad FROM players ORDER BY id",
                         read_player, saved, error) &&
           database_each(store, "SELECT player, item, count FROM items WHERE count > 0", read_item,
                         saved, error) &&
           database_each(store, "SELECT map, part, data FROM map_parts", read_part, saved, error) &&
           database_each(store,
                         "SELECT player, name, number, text, data FROM notes ORDER BY player, name",
                         read_note, saved, error);
}
