// A Batch to rows, in one transaction.
#include "server/store/database.h"

#include <string.h>

static bool write_player(Store *store, const SavedPlayer *player, Error *error) {
    const SquadDesc *squad = &player->squad;
    bool ok = database_run(
        store, error,
        "INSERT INTO players VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (id) DO UPDATE"
        " SET (key, name, map, arrival_x, arrival_y, facing_x, facing_y, shape)"
        " = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
        "ukttffffi", player->account, player->key, player->name, player->map, squad->at.x,
        squad->at.y, squad->facing.x, squad->facing.y, (int)squad->shape);
    for (int i = 0; ok && i < squad->soldier_count; i++) {
        const SoldierDesc *soldier = &squad->soldiers[i];
        ok = database_run(store, error, "REPLACE INTO soldiers VALUES (?, ?, ?, ?, ?, ?, ?)",
                          "uitffiu", player->account, i, entity_kind_name(soldier->weapon),
                          soldier->at.x, soldier->at.y, soldier->wounds,
                          squad->holding_fire >> i & 1);
    }
    return ok;
}

// Given a flag that is there already, the second statement fails, and takes the loot with it.
static bool write_flag(Store *store, FlagKey key, bool must_be_new, Error *error) {
    char *slash = strchr(key.text, '/');
    if (!slash) {
        return true;
    }
    *slash = '\0';
    return database_run(store, error,
                        must_be_new ? "INSERT INTO flags VALUES (?, ?)"
                                    : "INSERT OR IGNORE INTO flags VALUES (?, ?)",
                        "tt", key.text, slash + 1);
}

static bool write_deed(Store *store, const Deed *deed, Error *error) {
    bool ok = write_flag(store, deed->guard, true, error) &&
              write_flag(store, deed->raises, false, error);
    for (int i = 0; ok && i < deed->goods.count; i++) {
        const Stock *stock = &deed->goods.stocks[i];
        ok = database_run(store, error,
                          "INSERT INTO items VALUES (?1, ?2, max(?3, 0))"
                          " ON CONFLICT DO UPDATE SET count = count + ?3",
                          "uti", deed->account, stock->item, stock->count);
    }
    return ok;
}

bool store_write(Store *store, const Batch *batch, Error *error) {
    bool ok = database_exec(store, "BEGIN IMMEDIATE", error);
    for (int i = 0; ok && i < batch->player_count; i++) {
        ok = write_player(store, &batch->players[i], error);
    }
    for (int i = 0; ok && i < batch->deed_count; i++) {
        ok = write_deed(store, &batch->deeds[i], error);
    }
    ok = ok && database_exec(store, "COMMIT", error);
    if (!sqlite3_get_autocommit(store->database)) {
        sqlite3_exec(store->database, "ROLLBACK", NULL, NULL, NULL);
    }
    return ok || FAIL_AT(error, "%s", store->path.text);
}
