#include "server/store/postgres/broadcast_table.h"

#include <assert.h>

static_assert(BROADCAST_FLAG == 0 && BROADCAST_NOTE == 1 && BROADCAST_BAN == 2 &&
                  BROADCAST_ACCOUNT == 3 && BROADCAST_PRESENCE == 5,
              "the statements have these as numbers");

// A turn has at most one presence for a key.
static const char TELL[] =
    "WITH told AS (SELECT * FROM json_to_recordset($2) AS"
    "  (kind int, key bytea, number int, team int, name text, text text)),"
    " listed AS (UPDATE holds SET (presence, team, name, map) = (number, told.team, told.name, "
    "text)"
    "  FROM told WHERE kind = 5 AND holds.key = told.key AND epoch = $1)"
    " INSERT INTO news (epoch, kind, key, number, team, name, text) SELECT $1, * FROM told";

bool broadcast_table_add(Lease *lease, const Exchange *exchange, Error *error) {
    if (exchange->told_count == 0) {
        return true;
    }
    json_t *rows = json_array();
    for (const Broadcast *broadcast = exchange->told;
         broadcast < exchange->told + exchange->told_count; broadcast++) {
        json_array_append_new(rows, json_pack("{si so si si ss ss}", "kind", (int)broadcast->kind,
                                              "key", sql_json_from_key(broadcast->key), "number",
                                              broadcast->number, "team", broadcast->team, "name",
                                              broadcast->name, "text", broadcast->text));
    }
    return sql_run(&lease->sql, error, TELL, "lj", lease->epoch, rows);
}

static void read_rows(const Sql *sql, Exchange *exchange) {
    for (int row = 0; row < sql_rows(sql); row++) {
        Broadcast *broadcast = APPEND(exchange->heard, exchange->heard_count);
        broadcast->kind = (BroadcastKind)sql_number(sql, row, 0);
        broadcast->epoch = sql_number(sql, row, 1);
        sql_key(sql, row, 2, broadcast->key);
        broadcast->number = (int32_t)sql_number(sql, row, 3);
        broadcast->team = (int32_t)sql_number(sql, row, 4);
        SQL_COPY(broadcast->name, sql, row, 5);
        SQL_COPY(broadcast->text, sql, row, 6);
        broadcast->table = sql_text(sql, row, 7)[0] ? alloc_text(sql_text(sql, row, 7)) : NULL;
    }
}

bool broadcast_table_read(Sql *sql, int64_t *heard, Exchange *exchange, Error *error) {
    if (!sql_run(
            sql, error,
            "SELECT kind, epoch, key, number, team, name, text, data, id FROM news WHERE id > $1"
            " ORDER BY id",
            "l", *heard)) {
        return false;
    }
    read_rows(sql, exchange);
    *heard = sql_rows(sql) > 0 ? sql_number(sql, sql_rows(sql) - 1, 8) : *heard;
    return true;
}

bool broadcast_table_read_presences(Sql *sql, Exchange *exchange, Error *error) {
    if (!sql_exec(sql, "SELECT 5, epoch, key, presence, team, name, map, '' FROM holds", error)) {
        return false;
    }
    read_rows(sql, exchange);
    return true;
}

// A server reads the save before it enlists, so rows are also kept for longer than that can take.
bool broadcast_table_prune(Sql *sql, Error *error) {
    return sql_exec(sql,
                    "DELETE FROM news WHERE id <= (SELECT min(heard) FROM servers)"
                    "  AND at < now() - interval '5 min';"
                    "DELETE FROM passes WHERE at < now() - interval '5 min'",
                    error);
}
