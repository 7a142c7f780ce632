#include "server/store/store_read.h"

#include "common/base/text.h"

#include <string.h>

static float coordinate(sqlite3_stmt *row, int column) {
    double value = sqlite3_column_double(row, column);
    return value > -MAX_COORDINATE && value < MAX_COORDINATE ? (float)value : 0;
}

static Vec2 point(sqlite3_stmt *row, int column) {
    return vec2(coordinate(row, column), coordinate(row, column + 1));
}

static bool read_seed(sqlite3_stmt *row, void *context, Error *error) {
    (void)error;
    ((Saved *)context)->seed = (uint32_t)sqlite3_column_int64(row, 0);
    return true;
}

static bool read_flag(sqlite3_stmt *row, void *context, Error *error) {
    const char *key = database_text(row, 0);
    flags_set(&((Saved *)context)->flags, key);
    return (strlen(key) <= MAX_FLAG_BYTES && text_is_plain(key, strlen(key))) ||
           FAIL(error, "the save is corrupt: '%.60s' is no flag", key);
}

static bool read_player(sqlite3_stmt *row, void *context, Error *error) {
    Saved *saved = context;
    int64_t account = sqlite3_column_int64(row, 0);
    if (account < 1 || account >= INT32_MAX || sqlite3_column_bytes(row, 1) != SAVED_KEY_BYTES) {
        return FAIL(error, "the save is corrupt: player %lld has a bad id or key",
                    (long long)account);
    }
    SavedPlayer *player = APPEND(saved->players, saved->player_count);
    player->account = (uint32_t)account;
    memcpy(player->key, sqlite3_column_blob(row, 1), SAVED_KEY_BYTES);
    TEXT_COPY(player->name, database_text(row, 2));
    TEXT_COPY(player->map, database_text(row, 3));
    text_make_plain(player->name);
    text_make_plain(player->map);
    player->squad.at = point(row, 4);
    player->squad.facing = point(row, 6);
    player->squad.shape = (Shape)int_clamp(sqlite3_column_int(row, 8), 0, SHAPE_COUNT - 1);
    return true;
}

static SavedPlayer *owner_of(sqlite3_stmt *row, const Saved *saved, Error *error) {
    SavedPlayer *player = saved_find(saved, (uint32_t)sqlite3_column_int64(row, 0));
    if (!player) {
        error_format(error, "the save is corrupt: it lacks player %s", database_text(row, 0));
    }
    return player;
}

static bool read_soldier(sqlite3_stmt *row, void *context, Error *error) {
    SavedPlayer *player = owner_of(row, context, error);
    if (player && player->squad.soldier_count < MAX_SQUAD_SOLDIERS) {
        SquadDesc *squad = &player->squad;
        squad->holding_fire |= (uint32_t)(sqlite3_column_int(row, 5) != 0) << squad->soldier_count;
        SoldierDesc *soldier = &squad->soldiers[squad->soldier_count++];
        *soldier = (SoldierDesc){point(row, 2),
                                 .wounds = int_clamp(sqlite3_column_int(row, 4), 0, UINT16_MAX)};
        TEXT_COPY(soldier->unit, database_text(row, 1));
        text_make_plain(soldier->unit);
    }
    return player;
}

static bool read_item(sqlite3_stmt *row, void *context, Error *error) {
    SavedPlayer *player = owner_of(row, context, error);
    if (!player || !item_name_check(database_text(row, 1), error)) {
        return false;
    }
    inventory_set(&player->inventory, database_text(row, 1),
                  int_clamp(sqlite3_column_int(row, 2), 0, MAX_ITEM_COUNT));
    return true;
}

static bool read_note(sqlite3_stmt *row, void *context, Error *error) {
    Saved *saved = context;
    bool is_the_worlds = sqlite3_column_int64(row, 0) == GUEST;
    SavedPlayer *player = is_the_worlds ? NULL : owner_of(row, saved, error);
    Note note = {.number = sqlite3_column_int(row, 2)};
    TEXT_COPY(note.name, database_text(row, 1));
    TEXT_COPY(note.text, database_text(row, 3));
    text_make_plain(note.name);
    text_make_plain(note.text);
    if (is_the_worlds || player) {
        notes_apply(player ? &player->notes : &saved->notes, &note);
    }
    return is_the_worlds || player;
}

static bool read_ban(sqlite3_stmt *row, void *context, Error *error) {
    if (sqlite3_column_bytes(row, 0) != SAVED_KEY_BYTES) {
        return FAIL(error, "the save is corrupt: a banned key is not %d bytes", SAVED_KEY_BYTES);
    }
    buffer_append(&((Saved *)context)->bans, sqlite3_column_blob(row, 0), SAVED_KEY_BYTES);
    return true;
}

bool store_read_all(Store *store, Saved *saved, Error *error) {
    return database_each(store, "SELECT key FROM bans ORDER BY key", read_ban, saved, error) &&
           database_each(store, "SELECT seed FROM world", read_seed, saved, error) &&
           database_each(store, "SELECT map || '/' || name FROM flags", read_flag, saved, error) &&
           database_each(
               store,
               "SELECT id, key, name, map, arrival_x, arrival_y, facing_x, facing_y, shape"
               " FROM players ORDER BY id",
               read_player, saved, error) &&
           database_each(store,
                         "SELECT player, weapon, x, y, wounds, holds_fire FROM soldiers"
                         " ORDER BY player, number",
                         read_soldier, saved, error) &&
           database_each(store, "SELECT player, item, count FROM items WHERE count > 0", read_item,
                         saved, error) &&
           database_each(store,
                         "SELECT player, name, number, text FROM notes ORDER BY player, name",
                         read_note, saved, error);
}
