#include "server/store/sqlite/writing.h"

#include "common/base/text.h"
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_squad.h"
#include "server/store/sqlite/commits.h"
#include "server/store/sqlite/reading.h"

#include <string.h>

static bool write_player(Database *store, const SavedPlayer *player, Error *error) {
    Buffer squad = json_to_buffer(json_from_squad(&player->squad));
    bool ok =
        database_run(store, error,
                     "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (id)"
                     " DO UPDATE SET (key, name, map, squad) = (?2, ?3, ?4, ?5)",
                     "ukttt", player->account, player->key, player->name, player->map, squad.bytes);
    buffer_free(&squad);
    return ok;
}

// Given a flag that is there already, the first fails, and takes the loot with it.
static const char CLAIM_FLAG[] = "INSERT INTO flags VALUES (?, ?)";
static const char SET_FLAG[] = "INSERT OR IGNORE INTO flags VALUES (?, ?)";

static const char BAN[] = "INSERT OR IGNORE INTO bans VALUES (?)";

static const char CLEAR_FLAG[] = "DELETE FROM flags WHERE map = ? AND name = ?";
static const char CLEAR_PATTERN[] =
    "DELETE FROM flags WHERE map = ?1 AND (name = ?2 OR (substr(?2, -1) = '*' AND"
    " substr(name, 1, length(?2) - 1) = substr(?2, 1, length(?2) - 1)))";

// An empty key is none.
static bool write_flag(Database *store, const char *key, const char *sql, Error *error) {
    char map[MAX_FLAG_BYTES + 1];
    TEXT_COPY(map, key);
    char *slash = strchr(map, '/');
    if (!slash) {
        return true;
    }
    *slash = '\0';
    return database_run(store, error, sql, "tt", map, slash + 1);
}

static bool write_goods(Database *store, uint32_t account, const Goods *goods, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < goods->count; i++) {
        const Stock *stock = &goods->stocks[i];
        ok = database_run(store, error,
                          "INSERT INTO items VALUES (?1, ?2, max(?3, 0))"
                          " ON CONFLICT DO UPDATE SET count = count + ?3",
                          "uti", account, stock->item, stock->count);
    }
    return ok;
}

// As notes_apply does it.
static bool write_note(Database *store, uint32_t account, const Note *note, Error *error) {
    return database_run(store, error,
                        "INSERT INTO notes VALUES (?1, ?2, ?3, ?4, ?7) ON CONFLICT DO UPDATE"
                        " SET number = max(-?6, min(?6, ?3 + ?5 * number)), text = ?4, data = ?7",
                        "utitiit", account, note->name, note->number, note->text, note->adds,
                        MAX_ITEM_COUNT, note->table ? note->table : "") &&
           database_run(store, error,
                        "DELETE FROM notes WHERE player = ? AND name = ? AND number = 0 AND text "
                        "|| data = ''",
                        "ut", account, note->name);
}

static bool write_deed(Database *store, const Deed *deed, Error *error) {
    Goods received = deed_received(deed);
    return write_flag(store, deed->guard.text, CLAIM_FLAG, error) &&
           write_flag(store, deed->raises.text, deed->clears ? CLEAR_PATTERN : SET_FLAG, error) &&
           (!deed->note.name[0] || write_note(store, deed->account, &deed->note, error)) &&
           write_goods(store, deed->account, &deed->goods, error) &&
           write_goods(store, deed->receiver, &received, error);
}

static bool write_parts(Database *store, const json_t *rows, Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < 2 * json_array_size(rows);
         i++) { // whole maps go in the first round
        const json_t *row = json_array_get(rows, i % json_array_size(rows));
        const char *map = json_string_value(json_object_get(row, "map"));
        const char *part = json_string_value(json_object_get(row, "part"));
        const char *data = json_string_value(json_object_get(row, "data"));
        if (i < json_array_size(rows)) {
            ok = part[0] ||
                 database_run(store, error, "DELETE FROM map_parts WHERE map = ?", "t", map);
        } else {
            ok = data ? database_run(store, error,
                                     "INSERT INTO map_parts VALUES (?1, ?2, ?3) ON CONFLICT DO "
                                     "UPDATE SET data = ?3",
                                     "ttt", map, part, data)
                      : database_run(store, error,
                                     "DELETE FROM map_parts WHERE map = ? AND part = ?", "tt", map,
                                     part);
        }
    }
    return ok;
}

bool writing_write_batch(Database *store, const Batch *batch, Error *error) {
    bool ok = commits_begin(store, error) && write_parts(store, batch->map_parts, error);
    for (int i = 0; ok && i < batch->player_count; i++) {
        ok = write_player(store, &batch->players[i], error);
    }
    for (int i = 0; ok && i < batch->deed_count; i++) {
        ok = write_deed(store, &batch->deeds[i], error);
    }
    return commits_end(store, ok, error);
}

static bool forget(Database *store, const Edit *edit, Error *error) {
    SavedPlayer blank = {.account = edit->account};
    memcpy(blank.key, edit->dead_key, sizeof blank.key);
    return write_player(store, &blank, error) &&
           database_run(store, error, "DELETE FROM items WHERE player = ?", "u", edit->account) &&
           database_run(store, error, "DELETE FROM notes WHERE player = ?", "u", edit->account);
}

static bool write_edit(Database *store, const Edit *edit, Error *error) {
    switch (edit->kind) {
    case EDIT_SET_FLAG:
        return write_flag(store, edit->text.text, SET_FLAG, error);
    case EDIT_CLEAR_FLAG:
        return write_flag(store, edit->text.text, CLEAR_FLAG, error);
    case EDIT_FORGET:
        return forget(store, edit, error);
    case EDIT_BAN:
        return database_run(store, error, BAN, "k", edit->key);
    case EDIT_UNBAN:
        return database_run(store, error, "DELETE FROM bans WHERE key = ?", "k", edit->key);
    default:
        return database_run(store, error, "UPDATE players SET key = ? WHERE key = ?", "kk",
                            edit->dead_key, edit->key) &&
               database_run(store, error, "UPDATE players SET key = ? WHERE id = ?", "ku",
                            edit->key, edit->account);
    }
}

bool writing_write_edit(Database *store, const Edit *edit, Error *error) {
    return edit->kind == EDIT_BACKUP
               ? database_copy(store, edit->text.text, error)
               : commits_end(store, commits_begin(store, error) && write_edit(store, edit, error),
                             error);
}

static bool write_notes(Database *store, uint32_t account, const Notes *notes, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < notes->count; i++) {
        ok = write_note(store, account, &notes->all[i], error);
    }
    return ok;
}

static bool write_whole_player(Database *store, const SavedPlayer *player, Error *error) {
    bool ok = write_player(store, player, error) &&
              write_notes(store, player->account, &player->notes, error);
    for (int i = 0; ok && i < player->inventory.count; i++) {
        Goods goods = {.count = 1, .stocks = {player->inventory.stocks[i]}};
        ok = write_goods(store, player->account, &goods, error);
    }
    return ok;
}

bool writing_write_all(Database *store, const Saved *saved, Error *error) {
    json_t *parts = saved_list_parts(saved);
    bool ok = database_exec(store, "BEGIN", error) &&
              write_notes(store, GUEST, &saved->notes, error) && write_parts(store, parts, error);
    json_decref(parts);
    const char *key;
    for (int cursor = 0; ok && (key = flags_next(&saved->flags, &cursor));) {
        ok = write_flag(store, key, SET_FLAG, error);
    }
    for (int i = 0; ok && i < saved->player_count; i++) {
        ok = write_whole_player(store, &saved->players[i], error);
    }
    for (size_t at = 0; ok && at < saved->bans.size; at += SAVED_KEY_BYTES) {
        ok = database_run(store, error, BAN, "k", saved->bans.bytes + at);
    }
    for (int i = 0; ok && i < saved->rename_count; i++) {
        ok = database_run(store, error, "INSERT INTO renames VALUES (?, ?)", "tt",
                          saved->renames[i].from, saved->renames[i].to);
    }
    ok = ok && (!saved->has_secret ||
                (database_exec(store, "CREATE TABLE secret (key BLOB NOT NULL) STRICT", error) &&
                 database_run(store, error, "INSERT INTO secret VALUES (?)", "k", saved->secret)));
    return ok && database_exec(store, "COMMIT", error);
}

// Every save is corrected at its first opening, and a row with no names says that it has been.
static const char BEGIN[] = "CREATE TEMP TABLE due (old TEXT PRIMARY KEY, new TEXT);"
                            "CREATE TEMP TABLE moved (map TEXT, name TEXT, key TEXT)";

static const char LIST[] = "INSERT OR IGNORE INTO due SELECT ?1, ?2 WHERE NOT EXISTS"
                           " (SELECT * FROM renames WHERE old = ?3 AND new = ?4)";

// A flag's own rename beats its map's.
static const char CARRY_OUT[] =
    "INSERT INTO moved SELECT map, name, coalesce(own.new, whole.new || '/' || name) FROM flags"
    "  LEFT JOIN due AS own ON own.old = map || '/' || name LEFT JOIN due AS whole ON whole.old = "
    "map"
    "  WHERE EXISTS (SELECT * FROM due) AND coalesce(own.new, whole.new) NOT NULL;"
    "DELETE FROM flags WHERE (map, name) IN (SELECT map, name FROM moved);"
    "INSERT OR IGNORE INTO flags SELECT substr(key, 1, instr(key, '/') - 1),"
    "  substr(key, instr(key, '/') + 1) FROM moved WHERE key != '';"
    "UPDATE players SET map = due.new FROM due WHERE due.old = players.map;"
    "INSERT OR IGNORE INTO renames SELECT * FROM due UNION SELECT '', '';"
    "DELETE FROM due; DELETE FROM moved";

static bool carry_out(Database *store, const Atlas *atlas, bool corrections, Error *error) {
    bool ok = true;
    for (const Rename *rename = atlas->renames;
         ok && rename != END_OF(atlas->renames, atlas->rename_count); rename++) {
        ok = rename->is_correction != corrections ||
             database_run(store, error, LIST, "tttt", rename->from, rename->to,
                          corrections ? "" : rename->from, corrections ? "" : rename->to);
    }
    return ok && database_exec(store, CARRY_OUT, error);
}

bool renames_carry_out(Database *store, const Atlas *atlas, Saved *saved, Error *error) {
    bool ok = commits_end(store,
                          commits_begin(store, error) && database_exec(store, BEGIN, error) &&
                              carry_out(store, atlas, true, error) &&
                              carry_out(store, atlas, false, error) &&
                              database_exec(store, "DROP TABLE due; DROP TABLE moved", error),
                          error);
    if (ok && atlas->rename_count > 0) {
        saved_free(saved);
        ok = reading_read_all(store, saved, error);
    }
    return ok;
}
