#include "server/store/store_write.h"

#include "common/base/text.h"
#include "server/store/commits.h"

#include <string.h>

static bool write_soldiers(Store *store, const SavedPlayer *player, Error *error) {
    const SquadDesc *squad = &player->squad;
    bool ok = database_run(store, error,
                           "DELETE FROM soldiers WHERE player = ? AND (number < 0 OR number >= ?)",
                           "ui", player->account, squad->soldier_count);
    for (int i = 0; ok && i < squad->soldier_count; i++) {
        const SoldierDesc *soldier = &squad->soldiers[i];
        ok = database_run(store, error, "REPLACE INTO soldiers VALUES (?, ?, ?, ?, ?, ?, ?)",
                          "uitffiu", player->account, i, soldier->unit, soldier->at.x,
                          soldier->at.y, soldier->wounds, squad->holding_fire >> i & 1);
    }
    return ok;
}

static bool write_player(Store *store, const SavedPlayer *player, Error *error) {
    const SquadDesc *squad = &player->squad;
    bool ok = database_run(
        store, error,
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (id) DO UPDATE"
        " SET (key, name, map, arrival_x, arrival_y, facing_x, facing_y, shape)"
        " = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        "ukttffffi", player->account, player->key, player->name, player->map, squad->at.x,
        squad->at.y, squad->facing.x, squad->facing.y, (int)squad->shape);
    return ok && write_soldiers(store, player, error);
}

// Given a flag that is there already, the first fails, and takes the loot with it.
static const char CLAIM_FLAG[] = "INSERT INTO flags VALUES (?, ?)";
static const char SET_FLAG[] = "INSERT OR IGNORE INTO flags VALUES (?, ?)";

static const char CLEAR_FLAG[] = "DELETE FROM flags WHERE map = ? AND name = ?";
static const char CLEAR_PATTERN[] =
    "DELETE FROM flags WHERE map = ?1 AND (name = ?2 OR (substr(?2, -1) = '*' AND"
    " substr(name, 1, length(?2) - 1) = substr(?2, 1, length(?2) - 1)))";

// An empty key is none.
static bool write_flag(Store *store, const char *key, const char *sql, Error *error) {
    char map[MAX_FLAG_BYTES + 1];
    TEXT_COPY(map, key);
    char *slash = strchr(map, '/');
    if (!slash) {
        return true;
    }
    *slash = '\0';
    return database_run(store, error, sql, "tt", map, slash + 1);
}

static bool write_goods(Store *store, uint32_t account, const Goods *goods, Error *error) {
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
static bool write_note(Store *store, uint32_t account, const Note *note, Error *error) {
    return database_run(store, error,
                        "INSERT INTO notes VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE"
                        " SET number = max(-?6, min(?6, ?3 + ?5 * number)), text = ?4",
                        "utitii", account, note->name, note->number, note->text, note->adds,
                        MAX_ITEM_COUNT) &&
           database_run(
               store, error,
               "DELETE FROM notes WHERE player = ? AND name = ? AND number = 0 AND text = ''", "ut",
               account, note->name);
}

static bool write_deed(Store *store, const Deed *deed, Error *error) {
    Goods received = deed_received(deed);
    return write_flag(store, deed->guard.text, CLAIM_FLAG, error) &&
           write_flag(store, deed->raises.text, deed->clears ? CLEAR_PATTERN : SET_FLAG, error) &&
           (!deed->note.name[0] || write_note(store, deed->account, &deed->note, error)) &&
           write_goods(store, deed->account, &deed->goods, error) &&
           write_goods(store, deed->receiver, &received, error);
}

bool store_write(Store *store, const Batch *batch, Error *error) {
    bool ok = commits_begin(store, error);
    for (int i = 0; ok && i < batch->player_count; i++) {
        ok = write_player(store, &batch->players[i], error);
    }
    for (int i = 0; ok && i < batch->deed_count; i++) {
        ok = write_deed(store, &batch->deeds[i], error);
    }
    return commits_end(store, ok, error);
}

static bool write_edit(Store *store, const Edit *edit, Error *error) {
    switch (edit->kind) {
    case EDIT_SET_FLAG:
        return write_flag(store, edit->text.text, SET_FLAG, error);
    case EDIT_CLEAR_FLAG:
        return write_flag(store, edit->text.text, CLEAR_FLAG, error);
    case EDIT_BAN:
        return database_run(store, error, "INSERT OR IGNORE INTO bans VALUES (?)", "k", edit->key);
    case EDIT_UNBAN:
        return database_run(store, error, "DELETE FROM bans WHERE key = ?", "k", edit->key);
    default:
        return database_run(store, error, "UPDATE players SET key = ? WHERE key = ?", "kk",
                            edit->dead_key, edit->key) &&
               database_run(store, error, "UPDATE players SET key = ? WHERE id = ?", "ku",
                            edit->key, edit->account);
    }
}

bool store_edit(Store *store, const Edit *edit, Error *error) {
    return edit->kind == EDIT_BACKUP
               ? database_copy(store, edit->text.text, error)
               : commits_end(store, commits_begin(store, error) && write_edit(store, edit, error),
                             error);
}
