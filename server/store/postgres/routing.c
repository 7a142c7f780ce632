#include "server/store/postgres/routing.h"

#include "common/base/text.h"
#include "server/store/postgres/news.h"
#include "server/store/postgres/squad_json.h"
#include "server/store/postgres/whole.h"

#include <string.h>

static const char RELEASE[] =
    "WITH going AS (SELECT * FROM json_to_recordset($2) AS (key bytea, map text, squad json)),"
    " passed AS (INSERT INTO passes SELECT * FROM going WHERE map IS NOT NULL ON CONFLICT (key)"
    "  DO UPDATE SET (map, squad, at) = (excluded.map, excluded.squad, now())),"
    " gone AS (DELETE FROM holds WHERE epoch = $1 AND key IN (SELECT key FROM going)"
    "  RETURNING *) " TELL_OF_LEAVING "FROM gone";

static json_t *list_releases(const Errands *errands) {
    json_t *rows = json_array();
    for (int i = 0; i < errands->release_count; i++) {
        const SavedPlayer *pass = errands->releases[i].has_pass ? &errands->releases[i].pass : NULL;
        json_array_append_new(rows, json_pack("{so ss* so*}", "key",
                                              sql_json_from_key(errands->releases[i].key), "map",
                                              pass ? pass->map : NULL, "squad",
                                              pass ? squad_json_write(pass) : NULL));
    }
    return rows;
}

bool routing_let_go(Lease *lease, const Errands *errands, Error *error) {
    bool ok = errands->release_count == 0 ||
              sql_run(&lease->sql, error, RELEASE, "lj", lease->epoch, list_releases(errands));
    for (int i = 0; ok && i < errands->given_up_count; i++) {
        ok = sql_run(&lease->sql, error, "DELETE FROM maps WHERE epoch = $1 AND name = $2", "lt",
                     lease->epoch, errands->given_up[i].text);
    }
    return ok;
}

// From a row that begins with an epoch and, if that server is ready, its address. One with our own
// address is what ran here before us.
static Route read_route(const Lease *lease) {
    Route route = {.verdict = ROUTE_WAIT};
    SQL_COPY(route.address, &lease->sql, 0, 1);
    if (sql_number(&lease->sql, 0, 0) == lease->epoch) {
        route.verdict = ROUTE_HERE;
    } else if (route.address[0] && strcmp(route.address, lease->who.address) != 0) {
        route.verdict = ROUTE_ELSEWHERE;
    }
    return route;
}

// A free map goes to a server that prefers it, or else to the one with the least to do.
static const char FIND_MAP[] =
    "WITH taken AS (INSERT INTO maps SELECT $2::text, epoch FROM ready"
    "  WHERE NOT EXISTS (SELECT FROM maps WHERE name = $2::text)"
    "  ORDER BY $2::text = ANY (prefers) DESC, players,"
    "  (SELECT count(*) FROM maps WHERE maps.epoch = ready.epoch), epoch <> $1, epoch LIMIT 1"
    "  RETURNING epoch)"
    " SELECT epoch, address FROM (SELECT epoch FROM maps WHERE name = $2::text"
    "  UNION ALL SELECT epoch FROM taken) AS owner LEFT JOIN ready USING (epoch)";

static bool find_map(Lease *lease, const char *map, Route *route, Error *error) {
    if (!sql_run(&lease->sql, error, FIND_MAP, "lt", lease->epoch, map)) {
        return false;
    }
    *route = read_route(lease);
    return true;
}

static void read_place(const Sql *sql, SavedPlayer *player) {
    SQL_COPY(player->map, sql, 0, 0);
    squad_json_read(sql_text(sql, 0, 1), player);
}

static const char FIND_ACCOUNT[] =
    "SELECT map, squad, id, name, (SELECT max(id) FROM players),"
    "  EXISTS (SELECT FROM players WHERE lower(name) = lower($2::word)),"
    "  (SELECT min(id) FROM players WHERE lower(name) = '')"
    " FROM (SELECT) AS always LEFT JOIN players ON key = $1";

static const char NAME_ACCOUNT[] =
    "WITH named AS (INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT (id)"
    " DO UPDATE SET (key, name) = (excluded.key, excluded.name) RETURNING *) " TELL_OF_ACCOUNTS
    "FROM named";

// As roster_claim does it. A knock that is refused is left with no account.
static bool claim_name(Sql *sql, Knock *knock, Error *error) {
    if (!sql_run(sql, error, FIND_ACCOUNT, "kt", knock->key, knock->name)) {
        return false;
    }
    int64_t account = sql_number(sql, 0, 2);
    account = account ? account : sql_number(sql, 0, 4) + 1;
    if (sql_is_true(sql, 0, 5) && !text_equal_folded(sql_text(sql, 0, 3), knock->name)) {
        knock->route.verdict = ROUTE_NAME_TAKEN;
        return true;
    }
    account =
        sql_number(sql, 0, 2) == GUEST && account > MAX_ACCOUNTS ? sql_number(sql, 0, 6) : account;
    if (account == GUEST) {
        knock->route.verdict = ROUTE_NO_MORE_NAMES;
        return true;
    }
    knock->player.account = (uint32_t)account;
    read_place(sql, &knock->player);
    return strcmp(sql_text(sql, 0, 3), knock->name) == 0 ||
           sql_run(sql, error, NAME_ACCOUNT, "lkt", account, knock->key, knock->name);
}

static bool find_pass(Sql *sql, Knock *knock, Error *error) {
    if (!sql_run(sql, error, "SELECT map, squad FROM passes WHERE key = $1", "k", knock->key)) {
        return false;
    }
    read_place(sql, &knock->player);
    return true;
}

// A key that is held goes to its holder, which keeps one squad for it. An account that is held
// under another key has just been given a new one, and is about to be let go.
static bool find_server(Lease *lease, const char *start, Knock *knock, Error *error) {
    Sql *sql = &lease->sql;
    const SavedPlayer *player = &knock->player;
    if (!sql_run(sql, error,
                 "SELECT epoch, address, key = $1 AND coalesce(player = $2 OR $2 = 0, true),"
                 "  player = $2 FROM holds LEFT JOIN ready USING (epoch)"
                 " WHERE key = $1 OR player = $2 ORDER BY 3",
                 "ku", knock->key, player->account)) {
        return false;
    }
    if (sql_rows(sql) == 0) {
        return find_map(lease, player->map[0] ? player->map : start, &knock->route, error);
    }
    knock->route = sql_is_true(sql, 0, 2) ? read_route(lease) : (Route){.verdict = ROUTE_WAIT};
    knock->was_held = sql_is_true(sql, 0, 3);
    return true;
}

static bool take_hold(Lease *lease, Knock *knock, Error *error) {
    return sql_run(&lease->sql, error,
                   "WITH used AS (DELETE FROM passes WHERE key = $2::bytea)"
                   " INSERT INTO holds VALUES ($2::bytea, nullif($3, 0), $1) ON CONFLICT (key)"
                   " DO UPDATE SET player = coalesce(excluded.player, holds.player)",
                   "lku", lease->epoch, knock->key, knock->player.account) &&
           (knock->is_guest || whole_read_belongings(&lease->sql, &knock->player, error));
}

static bool answer_knock(Lease *lease, const char *start, Knock *knock, Error *error) {
    if (!(knock->is_guest ? find_pass : claim_name)(&lease->sql, knock, error)) {
        return false;
    }
    bool is_refused = !knock->is_guest && knock->player.account == GUEST;
    return is_refused || (find_server(lease, start, knock, error) &&
                          (knock->route.verdict != ROUTE_HERE || take_hold(lease, knock, error)));
}

bool routing_answer(Lease *lease, Errands *errands, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < errands->wish_count; i++) {
        Wish *wish = &errands->wishes[i];
        ok = find_map(lease, wish->map, &wish->route, error);
    }
    for (int i = 0; ok && i < errands->knock_count; i++) {
        ok = answer_knock(lease, errands->start.text, &errands->knocks[i], error);
    }
    return ok;
}
