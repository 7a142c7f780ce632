#include "server/store/postgres/news.h"

#include <assert.h>

static_assert(NEWS_FLAG == 0 && NEWS_NOTE == 1 && NEWS_BAN == 2 && NEWS_ACCOUNT == 3 &&
                  NEWS_PRESENCE == 5,
              "the statements have these as numbers");

// A turn has at most one presence for a key.
static const char TELL[] =
    "WITH told AS (SELECT * FROM json_to_recordset($2) AS"
    "  (kind int, key bytea, number int, team int, name text, text text)),"
    " listed AS (UPDATE holds SET (presence, team, name, map) = (number, told.team, told.name, "
    "text)"
    "  FROM told WHERE kind = 5 AND holds.key = told.key AND epoch = $1)"
    " INSERT INTO news (epoch, kind, key, number, team, name, text) SELECT $1, * FROM told";

bool news_tell(Lease *lease, const Errands *errands, Error *error) {
    if (errands->told_count == 0) {
        return true;
    }
    json_t *rows = json_array();
    for (const News *news = errands->told; news < errands->told + errands->told_count; news++) {
        json_array_append_new(rows, json_pack("{si so si si ss ss}", "kind", (int)news->kind, "key",
                                              sql_json_from_key(news->key), "number", news->number,
                                              "team", news->team, "name", news->name, "text",
                                              news->text));
    }
    return sql_run(&lease->sql, error, TELL, "lj", lease->epoch, rows);
}

static void read_rows(const Sql *sql, Errands *errands) {
    for (int row = 0; row < sql_rows(sql); row++) {
        News *news = APPEND(errands->heard, errands->heard_count);
        news->kind = (NewsKind)sql_number(sql, row, 0);
        news->epoch = sql_number(sql, row, 1);
        sql_key(sql, row, 2, news->key);
        news->number = (int32_t)sql_number(sql, row, 3);
        news->team = (int32_t)sql_number(sql, row, 4);
        SQL_COPY(news->name, sql, row, 5);
        SQL_COPY(news->text, sql, row, 6);
    }
}

bool news_hear(Sql *sql, int64_t *heard, Errands *errands, Error *error) {
    if (!sql_run(sql, error,
                 "SELECT kind, epoch, key, number, team, name, text, id FROM news WHERE id > $1"
                 " ORDER BY id",
                 "l", *heard)) {
        return false;
    }
    read_rows(sql, errands);
    *heard = sql_rows(sql) > 0 ? sql_number(sql, sql_rows(sql) - 1, 7) : *heard;
    return true;
}

bool news_hear_who_is_here(Sql *sql, Errands *errands, Error *error) {
    if (!sql_exec(sql, "SELECT 5, epoch, key, presence, team, name, map FROM holds", error)) {
        return false;
    }
    read_rows(sql, errands);
    return true;
}

// A server reads the save before it enlists, so news is also kept for longer than that can take.
bool news_prune(Sql *sql, Error *error) {
    return sql_exec(sql,
                    "DELETE FROM news WHERE id <= (SELECT min(heard) FROM servers)"
                    "  AND at < now() - interval '5 min';"
                    "DELETE FROM passes WHERE at < now() - interval '5 min'",
                    error);
}
