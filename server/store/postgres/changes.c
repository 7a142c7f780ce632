#include "server/store/postgres/changes.h"

#include "protocol/codec/json_squad.h"
#include "server/store/postgres/broadcast_table.h"

#define NOT_HELD "a player is no longer this server's"

bool changes_write_places(Lease *lease, const Batch *batch, Error *error) {
    if (batch->player_count == 0) {
        return true;
    }
    json_t *rows = json_array();
    for (const SavedPlayer *player = batch->players; player < batch->players + batch->player_count;
         player++) {
        json_array_append_new(rows,
                              json_pack("{si ss so}", "id", (int)player->account, "map",
                                        player->map, "squad", json_from_squad(&player->squad)));
    }
    return sql_run(&lease->sql, error,
                   "UPDATE players SET map = place.map, squad = place.squad"
                   " FROM json_to_recordset($2) AS place (id int, map text, squad json), holds"
                   " WHERE players.id = place.id AND holds.player = place.id AND epoch = $1",
                   "lj", lease->epoch, rows) &&
           (sql_rows_changed(&lease->sql) == batch->player_count || FAIL(error, NOT_HELD));
}

// Given a flag that is there already, the first fails, and takes the loot with it.
static const char CLAIM_FLAG[] =
    "WITH made AS (INSERT INTO flags VALUES ($1) RETURNING name) " BROADCAST_OF_FLAGS
    "name, 1 FROM made";
static const char SET_FLAG[] = "WITH made AS (INSERT INTO flags VALUES ($1) ON CONFLICT DO NOTHING "
                               "RETURNING name)" BROADCAST_OF_FLAGS "name, 1 FROM made";
static const char CLEAR_FLAG[] =
    "WITH gone AS (DELETE FROM flags WHERE name = $1 RETURNING name) " BROADCAST_OF_FLAGS
    "name, 0 FROM gone";
static const char CLEAR_PATTERN[] =
    "WITH gone AS (DELETE FROM flags WHERE name = $1 OR (right($1, 1) = '*'"
    " AND starts_with(name, left($1, -1))) RETURNING name) " BROADCAST_OF_FLAGS "name, 0 FROM gone";

// An empty key is none.
static bool write_flag(Sql *sql, const char *key, const char *statement, Error *error) {
    return !key[0] || sql_run(sql, error, statement, "t", key);
}

static bool write_goods(Lease *lease, uint32_t account, const Goods *goods, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < goods->count; i++) {
        ok =
            sql_run(&lease->sql, error,
                    "INSERT INTO items SELECT player, $3, greatest($4::bigint, 0) FROM holds"
                    " WHERE epoch = $1 AND player = $2"
                    " ON CONFLICT (player, item) DO UPDATE SET count = items.count + $4::bigint",
                    "luti", lease->epoch, account, goods->stocks[i].item, goods->stocks[i].count) &&
            (sql_rows_changed(&lease->sql) == 1 || FAIL(error, NOT_HELD));
    }
    return ok;
}

// As notes_apply does it.
static bool write_note(Sql *sql, uint32_t account, const Note *note, Error *error) {
    return sql_run(
               sql, error,
               "WITH made AS (INSERT INTO notes VALUES ($1, $2, $3, $4, $7)"
               " ON CONFLICT (player, name) DO UPDATE SET (text, data) = (excluded.text, "
               "excluded.data), number ="
               " greatest(-$6::int, least($6::int, excluded.number + $5::bigint * notes.number))"
               " RETURNING *) " BROADCAST_OF_NOTES
               "name, number, text, data FROM made WHERE player = 0",
               "utitbit", account, note->name, note->number, note->text, note->adds, MAX_ITEM_COUNT,
               note->table ? note->table : "") &&
           sql_run(sql, error,
                   "DELETE FROM notes WHERE player = $1 AND name = $2 AND number = 0 AND text || "
                   "data = ''",
                   "ut", account, note->name);
}

static bool take_bequest(Sql *sql, const Deed *deed, Error *error) {
    return sql_run(
               sql, error,
               "UPDATE items SET count = count - 1 WHERE (player, item) = ($1, $2) AND count > 0"
               " AND NOT EXISTS (SELECT FROM holds WHERE player = $1)",
               "ut", deed->account, deed->goods.stocks[0].item) &&
           (sql_rows_changed(sql) == 1 || FAIL(error, "a key's holder has come back"));
}

// Those of a map that is not this server's are passed over.
#define OWN_PARTS                                                                                 \
    "WITH own AS (SELECT given.* FROM json_to_recordset($2) AS given (map text, part text, data " \
    "text)"                                                                                       \
    " JOIN maps ON name = map AND epoch = $1) "

bool changes_write_parts(Lease *lease, const Batch *batch, Error *error) {
    return !batch->map_parts ||
           (sql_run(&lease->sql, error,
                    OWN_PARTS "DELETE FROM map_parts AS old USING own WHERE own.data IS NULL AND"
                              " old.map = own.map AND own.part IN ('', old.part)",
                    "lj", lease->epoch, json_incref(batch->map_parts)) &&
            sql_run(&lease->sql, error,
                    OWN_PARTS "INSERT INTO map_parts SELECT * FROM own WHERE data IS NOT NULL"
                              " ON CONFLICT (map, part) DO UPDATE SET data = excluded.data",
                    "lj", lease->epoch, json_incref(batch->map_parts)));
}

bool changes_write_deeds(Lease *lease, const Deed *deeds, int count, Error *error) {
    Sql *sql = &lease->sql;
    bool ok = true;
    for (const Deed *deed = deeds; ok && deed < deeds + count; deed++) {
        Goods received = deed_received(deed);
        ok = write_flag(sql, deed->guard.text, CLAIM_FLAG, error) &&
             write_flag(sql, deed->raises.text, deed->clears ? CLEAR_PATTERN : SET_FLAG, error) &&
             (!deed->note.name[0] || write_note(sql, deed->account, &deed->note, error)) &&
             (deed->is_bequest ? take_bequest(sql, deed, error)
                               : write_goods(lease, deed->account, &deed->goods, error)) &&
             write_goods(lease, deed->receiver, &received, error);
    }
    return ok;
}

bool changes_need_the_lock(const Batch *batch) {
    bool needs = false;
    for (int i = 0; i < batch->deed_count; i++) {
        const Deed *deed = &batch->deeds[i];
        needs |= deed->is_bequest || deed->guard.text[0] || deed->raises.text[0] ||
                 (deed->note.name[0] && deed->account == GUEST);
    }
    return needs;
}

#define REKEY(which)                                            \
    "WITH changed AS (UPDATE players SET key = $1 WHERE " which \
    " = $2 RETURNING *) " BROADCAST_OF_ACCOUNTS "FROM changed"

static const char FORGET[] =
    "WITH changed AS (UPDATE players SET (key, name, map, squad) = ($1, '', '', NULL)"
    "  WHERE id = $2 AND NOT EXISTS (SELECT FROM holds WHERE player = $2) RETURNING *),"
    " goods AS (DELETE FROM items WHERE player IN (SELECT id FROM changed)),"
    " saved AS (DELETE FROM notes WHERE player IN (SELECT id FROM changed)) " BROADCAST_OF_ACCOUNTS
    "FROM changed";

bool changes_write_edit(Sql *sql, const Edit *edit, Error *error) {
    switch (edit->kind) {
    case EDIT_SET_FLAG:
        return write_flag(sql, edit->text.text, SET_FLAG, error);
    case EDIT_CLEAR_FLAG:
        return write_flag(sql, edit->text.text, CLEAR_FLAG, error);
    case EDIT_FORGET:
        return sql_run(sql, error, FORGET, "ku", edit->dead_key, edit->account) &&
               (sql_rows_changed(sql) == 1 ||
                FAIL(error, "that player is playing; kick them first"));
    case EDIT_BAN:
        return sql_run(sql, error,
                       "WITH made AS (INSERT INTO bans VALUES ($1) ON CONFLICT DO NOTHING"
                       " RETURNING key) " BROADCAST_OF_BANS "key, 1 FROM made",
                       "k", edit->key);
    case EDIT_UNBAN:
        return sql_run(
            sql, error,
            "WITH gone AS (DELETE FROM bans WHERE key = $1 RETURNING key) " BROADCAST_OF_BANS
            "key, 0 FROM gone",
            "k", edit->key);
    default:
        return sql_run(sql, error, REKEY("id <> $3 AND key"), "kku", edit->dead_key, edit->key,
                       edit->account) &&
               sql_run(sql, error, REKEY("id"), "ku", edit->key, edit->account);
    }
}

// A correction is due until the row with no names is there.
static const char LIST_RENAMES[] =
    "INSERT INTO due SELECT DISTINCT ON (pair->>0) pair->>0, pair->>1"
    " FROM json_array_elements($1) WITH ORDINALITY AS list (pair, place) WHERE NOT EXISTS"
    " (SELECT FROM renames WHERE CASE WHEN $2 THEN old = '' AND new = ''"
    "  ELSE old = pair->>0 AND new = pair->>1 END) ORDER BY pair->>0, place";

// A flag's own rename beats its map's.
static const char CARRY_OUT[] =
    "INSERT INTO moved SELECT name, coalesce(own.new, whole.new || substr(name, strpos(name, '/')))"
    "  FROM flags LEFT JOIN due AS own ON own.old = name"
    "  LEFT JOIN due AS whole ON whole.old = split_part(name, '/', 1)"
    "  WHERE EXISTS (SELECT FROM due) AND coalesce(own.new, whole.new) IS NOT NULL;"
    "DELETE FROM flags WHERE name IN (SELECT old FROM moved);"
    "INSERT INTO flags SELECT new FROM moved WHERE new <> '' ON CONFLICT DO NOTHING;"
    "UPDATE players SET map = due.new FROM due WHERE due.old = players.map;"
    "INSERT INTO renames SELECT * FROM due UNION SELECT '', '' ON CONFLICT DO NOTHING;"
    "DELETE FROM due; DELETE FROM moved";

static bool carry_out(Sql *sql, const Atlas *atlas, bool corrections, Error *error) {
    json_t *pairs = json_array();
    for (const Rename *rename = atlas->renames;
         rename != END_OF(atlas->renames, atlas->rename_count); rename++) {
        if (rename->is_correction == corrections) {
            json_array_append_new(pairs, json_pack("[ss]", rename->from, rename->to));
        }
    }
    return sql_run(sql, error, LIST_RENAMES, "jb", pairs, corrections) &&
           sql_exec(sql, CARRY_OUT, error);
}

bool changes_rename(Sql *sql, const Atlas *atlas, Error *error) {
    return sql_exec(sql,
                    "CREATE TEMP TABLE due (old word, new word) ON COMMIT DROP;"
                    "CREATE TEMP TABLE moved (old word, new word) ON COMMIT DROP",
                    error) &&
           carry_out(sql, atlas, true, error) && carry_out(sql, atlas, false, error);
}
