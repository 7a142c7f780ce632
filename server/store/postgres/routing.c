#include "server/store/postgres/routing.h"

#include "common/base/text.h"
#include "protocol/codec/json_squad.h"
#include "server/store/postgres/broadcast_table.h"
#include "server/store/postgres/whole.h"

#include <string.h>

static const char RELEASE[] =
    "WITH going AS (SELECT * FROM json_to_recordset($2) AS (key bytea, map text, squad json)),"
    " passed AS (INSERT INTO passes SELECT * FROM going WHERE map IS NOT NULL ON CONFLICT (key)"
    "  DO UPDATE SET (map, squad, at) = (excluded.map, excluded.squad, now())),"
    " gone AS (DELETE FROM holds WHERE epoch = $1 AND key IN (SELECT key FROM going)"
    "  RETURNING *) " BROADCAST_OF_LEAVING "FROM gone";

static json_t *list_releases(const Exchange *exchange) {
    json_t *rows = json_array();
    for (int i = 0; i < exchange->release_count; i++) {
        const SavedPlayer *pass =
            exchange->releases[i].has_pass ? &exchange->releases[i].pass : NULL;
        json_array_append_new(rows, json_pack("{so ss* so*}", "key",
                                              sql_json_from_key(exchange->releases[i].key), "map",
                                              pass ? pass->map : NULL, "squad",
                                              pass ? json_from_squad(&pass->squad) : NULL));
    }
    return rows;
}

bool routing_let_go(Lease *lease, const Exchange *exchange, Error *error) {
    bool ok = exchange->release_count == 0 ||
              sql_run(&lease->sql, error, RELEASE, "lj", lease->epoch, list_releases(exchange));
    for (int i = 0; ok && i < exchange->given_up_count; i++) {
        ok = sql_run(&lease->sql, error, "DELETE FROM maps WHERE epoch = $1 AND name = $2", "lt",
                     lease->epoch, exchange->given_up[i].text);
    }
    return ok;
}

// From a row that begins with an epoch and, if that server is ready, its address. One with our own
// address is what ran here before us.
static Placement read_placement(const Lease *lease) {
    Placement placement = {.verdict = PLACE_WAIT};
    SQL_COPY(placement.address, &lease->sql, 0, 1);
    if (sql_number(&lease->sql, 0, 0) == lease->epoch) {
        placement.verdict = PLACE_HERE;
    } else if (placement.address[0] && strcmp(placement.address, lease->who.address) != 0) {
        placement.verdict = PLACE_ELSEWHERE;
    }
    return placement;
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

static bool find_map(Lease *lease, const char *map, Placement *placement, Error *error) {
    if (!sql_run(&lease->sql, error, FIND_MAP, "lt", lease->epoch, map)) {
        return false;
    }
    *placement = read_placement(lease);
    return true;
}

static void read_place(const Sql *sql, SavedPlayer *player) {
    SQL_COPY(player->map, sql, 0, 0);
    player->squad = json_read_squad(text_bytes(sql_text(sql, 0, 1)));
}

static const char FIND_ACCOUNT[] =
    "SELECT map, squad, id, name, (SELECT max(id) FROM players),"
    "  EXISTS (SELECT FROM players WHERE lower(name) = lower($2::word)),"
    "  (SELECT min(id) FROM players WHERE lower(name) = '')"
    " FROM (SELECT) AS always LEFT JOIN players ON key = $1";

static const char NAME_ACCOUNT[] =
    "WITH named AS (INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT (id)"
    " DO UPDATE SET (key, name) = (excluded.key, excluded.name) RETURNING *) " BROADCAST_OF_ACCOUNTS
    "FROM named";

// As roster_claim does it. A join that is refused is left with no account.
static bool claim_name(Sql *sql, JoinRequest *join, Error *error) {
    if (!sql_run(sql, error, FIND_ACCOUNT, "kt", join->key, join->name)) {
        return false;
    }
    int64_t account = sql_number(sql, 0, 2);
    account = account ? account : sql_number(sql, 0, 4) + 1;
    if (sql_is_true(sql, 0, 5) && !text_equal_folded(sql_text(sql, 0, 3), join->name)) {
        join->placement.verdict = PLACE_NAME_TAKEN;
        return true;
    }
    account =
        sql_number(sql, 0, 2) == GUEST && account > MAX_ACCOUNTS ? sql_number(sql, 0, 6) : account;
    if (account == GUEST) {
        join->placement.verdict = PLACE_NO_MORE_NAMES;
        return true;
    }
    join->player.account = (uint32_t)account;
    read_place(sql, &join->player);
    return strcmp(sql_text(sql, 0, 3), join->name) == 0 ||
           sql_run(sql, error, NAME_ACCOUNT, "lkt", account, join->key, join->name);
}

static bool find_pass(Sql *sql, JoinRequest *join, Error *error) {
    if (!sql_run(sql, error, "SELECT map, squad FROM passes WHERE key = $1", "k", join->key)) {
        return false;
    }
    read_place(sql, &join->player);
    return true;
}

// A key that is held goes to its holder, which keeps one squad for it. An account that is held
// under another key has just been given a new one, and is about to be let go.
static bool find_server(Lease *lease, const char *start, JoinRequest *join, Error *error) {
    Sql *sql = &lease->sql;
    const SavedPlayer *player = &join->player;
    if (!sql_run(sql, error,
                 "SELECT epoch, address, key = $1 AND coalesce(player = $2 OR $2 = 0, true),"
                 "  player = $2 FROM holds LEFT JOIN ready USING (epoch)"
                 " WHERE key = $1 OR player = $2 ORDER BY 3",
                 "ku", join->key, player->account)) {
        return false;
    }
    if (sql_rows(sql) == 0) {
        return find_map(lease, player->map[0] ? player->map : start, &join->placement, error);
    }
    join->placement =
        sql_is_true(sql, 0, 2) ? read_placement(lease) : (Placement){.verdict = PLACE_WAIT};
    join->was_held = sql_is_true(sql, 0, 3);
    return true;
}

static bool take_hold(Lease *lease, JoinRequest *join, Error *error) {
    return sql_run(&lease->sql, error,
                   "WITH used AS (DELETE FROM passes WHERE key = $2::bytea)"
                   " INSERT INTO holds VALUES ($2::bytea, nullif($3, 0), $1) ON CONFLICT (key)"
                   " DO UPDATE SET player = coalesce(excluded.player, holds.player)",
                   "lku", lease->epoch, join->key, join->player.account) &&
           (join->is_guest || whole_read_belongings(&lease->sql, &join->player, error));
}

static bool answer_join(Lease *lease, const char *start, JoinRequest *join, Error *error) {
    if (!(join->is_guest ? find_pass : claim_name)(&lease->sql, join, error)) {
        return false;
    }
    bool is_refused = !join->is_guest && join->player.account == GUEST;
    return is_refused || (find_server(lease, start, join, error) &&
                          (join->placement.verdict != PLACE_HERE || take_hold(lease, join, error)));
}

bool routing_answer(Lease *lease, Exchange *exchange, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < exchange->map_request_count; i++) {
        MapRequest *request = &exchange->map_requests[i];
        ok = find_map(lease, request->map, &request->placement, error);
    }
    for (int i = 0; ok && i < exchange->join_count; i++) {
        ok = answer_join(lease, exchange->start.text, &exchange->joins[i], error);
    }
    return ok;
}
