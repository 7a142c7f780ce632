#include "server/store/postgres/whole.h"

#include "protocol/codec/json_squad.h"
#include "server/store/postgres/tables.h"

typedef bool RowReader(const Sql *sql, int row, Saved *saved, Error *error);

static bool read_flag(const Sql *sql, int row, Saved *saved, Error *error) {
    return saved_add_flag(saved, sql_text(sql, row, 0), error);
}

static bool read_ban(const Sql *sql, int row, Saved *saved, Error *error) {
    (void)error;
    sql_key(sql, row, 0, buffer_reserve(&saved->bans, SAVED_KEY_BYTES));
    saved->bans.size += SAVED_KEY_BYTES;
    return true;
}

static bool read_rename(const Sql *sql, int row, Saved *saved, Error *error) {
    (void)error;
    saved_add_rename(saved, sql_text(sql, row, 0), sql_text(sql, row, 1));
    return true;
}

static bool read_player(const Sql *sql, int row, Saved *saved, Error *error) {
    uint8_t key[SAVED_KEY_BYTES];
    sql_key(sql, row, 1, key);
    return saved_add_player(saved, sql_number(sql, row, 0), (Bytes){key, sizeof key},
                            sql_text(sql, row, 2), sql_text(sql, row, 3), sql_text(sql, row, 4),
                            error);
}

static bool read_item(const Sql *sql, int row, Saved *saved, Error *error) {
    return saved_add_item(saved, sql_number(sql, row, 0), sql_text(sql, row, 1),
                          sql_number(sql, row, 2), error);
}

static bool read_note(const Sql *sql, int row, Saved *saved, Error *error) {
    Note note = saved_note(sql_text(sql, row, 1), (int32_t)sql_number(sql, row, 2),
                           sql_text(sql, row, 3), sql_text(sql, row, 4));
    return saved_add_note(saved, sql_number(sql, row, 0), note, error);
}

static bool read_part(const Sql *sql, int row, Saved *saved, Error *error) {
    (void)error;
    saved_add_part(&saved->maps, sql_text(sql, row, 0), sql_text(sql, row, 1),
                   sql_text(sql, row, 2));
    return true;
}

static bool read_rows(const Sql *sql, RowReader *read_row, Saved *saved, Error *error) {
    bool ok = true;
    for (int row = 0; ok && row < sql_rows(sql); row++) {
        ok = read_row(sql, row, saved, error);
    }
    return ok;
}

#define ITEMS "SELECT player, item, count FROM items WHERE count > 0"
// A database that has not been migrated yet has no such column.
#define NOTES "SELECT player, name, number, text, to_json(notes)->>'data' FROM notes"

static bool read_tables(Sql *sql, Saved *saved, Error *error) {
    static const struct {
        const char *query;
        RowReader *read_row;
    } TABLES[] = {
        {"SELECT name FROM flags", read_flag},
        {"SELECT key FROM bans ORDER BY key", read_ban},
        {"SELECT old, new FROM renames", read_rename},
        {"SELECT id, key, name, map, squad FROM players ORDER BY id", read_player},
        {ITEMS " ORDER BY player, item", read_item},
        {NOTES " ORDER BY player, name", read_note},
    };
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(TABLES); i++) {
        ok = sql_exec(sql, TABLES[i].query, error) &&
             read_rows(sql, TABLES[i].read_row, saved, error);
    }
    return ok;
}

bool whole_read(Sql *sql, Saved *saved, int64_t *heard, Error *error) {
    int version;
    bool ok = sql_begin_long(sql, "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", error) &&
              tables_read_version(sql, &version, error) &&
              (version > 0 || FAIL(error, "there is no game in this database")) &&
              sql_exec(sql, "SELECT seed, (SELECT max(id) FROM news), secret FROM world", error);
    if (ok) {
        saved->seed = (uint32_t)sql_number(sql, 0, 0);
        *heard = sql_number(sql, 0, 1);
        saved->has_secret = sql_text(sql, 0, 2)[0];
        sql_key(sql, 0, 2, saved->secret);
    }
    ok = ok && read_tables(sql, saved, error) &&
         (version < 2 || (sql_exec(sql, "SELECT map, part, data FROM map_parts", error) &&
                          read_rows(sql, read_part, saved, error)));
    return sql_end(sql, ok, error);
}

bool whole_read_belongings(Sql *sql, SavedPlayer *player, Error *error) {
    Saved one = {.players = player, .player_count = 1};
    return sql_run(sql, error, ITEMS " AND player = $1 ORDER BY item", "u", player->account) &&
           read_rows(sql, read_item, &one, error) &&
           sql_run(sql, error, NOTES " WHERE player = $1 ORDER BY name", "u", player->account) &&
           read_rows(sql, read_note, &one, error);
}

static void list_notes(json_t *rows, uint32_t account, const Notes *notes) {
    for (const Note *note = notes->all; note != END_OF(notes->all, notes->count); note++) {
        json_array_append_new(rows, json_pack("{si ss si ss ss}", "player", (int)account, "name",
                                              note->name, "number", note->number, "text",
                                              note->text, "data", note->table ? note->table : ""));
    }
}

static void list_player(json_t *tables, const SavedPlayer *player) {
    json_array_append_new(json_object_get(tables, "players"),
                          json_pack("{si so ss ss so}", "id", (int)player->account, "key",
                                    sql_json_from_key(player->key), "name", player->name, "map",
                                    player->map, "squad", json_from_squad(&player->squad)));
    for (int i = 0; i < player->inventory.count; i++) {
        const Stock *stock = &player->inventory.stocks[i];
        json_array_append_new(json_object_get(tables, "items"),
                              json_pack("{si ss si}", "player", (int)player->account, "item",
                                        stock->item, "count", stock->count));
    }
    list_notes(json_object_get(tables, "notes"), player->account, &player->notes);
}

// Each table's rows, under its name.
static json_t *list_all(const Saved *saved) {
    json_t *tables = json_pack("{s[] s[] s[] s[] s[] s[] so}", "players", "items", "notes", "flags",
                               "bans", "renames", "map_parts", saved_list_parts(saved));
    for (int i = 0; i < saved->player_count; i++) {
        list_player(tables, &saved->players[i]);
    }
    list_notes(json_object_get(tables, "notes"), GUEST, &saved->notes);
    const char *key;
    for (int cursor = 0; (key = flags_next(&saved->flags, &cursor));) {
        json_array_append_new(json_object_get(tables, "flags"), json_pack("{ss}", "name", key));
    }
    for (size_t at = 0; at < saved->bans.size; at += SAVED_KEY_BYTES) {
        json_array_append_new(json_object_get(tables, "bans"),
                              json_pack("{so}", "key", sql_json_from_key(saved->bans.bytes + at)));
    }
    for (int i = 0; i < saved->rename_count; i++) {
        json_array_append_new(
            json_object_get(tables, "renames"),
            json_pack("{ss ss}", "old", saved->renames[i].from, "new", saved->renames[i].to));
    }
    return tables;
}

static bool fill_tables(Sql *sql, const Saved *saved, Error *error) {
    json_t *tables = list_all(saved);
    bool ok = true;
    for (void *at = json_object_iter(tables); ok && at; at = json_object_iter_next(tables, at)) {
        char statement[128];
        snprintf(statement, sizeof statement,
                 "INSERT INTO %s SELECT * FROM json_populate_recordset(NULL::%s, $1)",
                 json_object_iter_key(at), json_object_iter_key(at));
        ok = sql_run(sql, error, statement, "j", json_incref(json_object_iter_value(at)));
    }
    json_decref(tables);
    return ok;
}

bool whole_create(Sql *sql, const Saved *saved, Error *error) {
    int version;
    bool ok =
        sql_begin_long(sql, "BEGIN;" TAKE_THE_LOCK, error) &&
        tables_read_version(sql, &version, error) &&
        (version == 0 || FAIL(error, "there is already a game in this database")) &&
        tables_migrate(sql, 0, saved->seed, error) && fill_tables(sql, saved, error) &&
        (!saved->has_secret ||
         sql_run(sql, error, "UPDATE world SET secret = coalesce(secret, $1)", "k", saved->secret));
    return sql_end(sql, ok, error);
}
