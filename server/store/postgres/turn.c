#include "server/store/postgres/turn.h"

#include "server/store/postgres/broadcast_table.h"
#include "server/store/postgres/changes.h"
#include "server/store/postgres/routing.h"
#include "server/store/postgres/whole.h"

#define PRUNE_INTERVAL (60 * SECOND)

// Most turns only save places, and so wait for no other server.
static bool needs_the_lock(const Turns *turns, const Lease *lease, const Batch *batch) {
    const Exchange *exchange = batch->exchange;
    int shared = exchange->release_count + exchange->given_up_count + exchange->join_count +
                 exchange->map_request_count + exchange->told_count;
    return shared > 0 || changes_need_the_lock(batch) || turns->has_seen_a_lapse ||
           exchange->world != lease->who.world || clock_now() >= turns->may_prune;
}

// A server that has reloaded its world at the moment that another joined with the old one must go.
static bool report(Lease *lease, const Exchange *exchange, Error *error) {
    if (exchange->world != lease->who.world && !lease_check_world(lease, exchange->world, error)) {
        lease->is_fenced = true;
        return false;
    }
    return sql_run(
        &lease->sql, error,
        "UPDATE servers SET (players, is_stopping, world) = ($2, $3, $4) WHERE epoch = $1"
        " AND (players, is_stopping, world) <> ($2::int, $3::bool, $4::bigint)",
        "libl", lease->epoch, exchange->player_count, exchange->is_stopping,
        (int64_t)exchange->world);
}

static bool tidy(Turns *turns, Sql *sql, Error *error) {
    bool prunes = clock_now() >= turns->may_prune;
    turns->may_prune = prunes ? clock_now() + PRUNE_INTERVAL : turns->may_prune;
    return (!turns->has_seen_a_lapse || sql_evict_the_stalled(sql, error)) &&
           lease_reap(sql, error) && (!prunes || broadcast_table_prune(sql, error));
}

static void refuse(Deed *deeds, int count) {
    for (int i = 0; i < count; i++) {
        deeds[i].is_refused = true;
    }
}

// False only if the turn cannot go on.
static bool attempt(Lease *lease, const Deed *deeds, int count, bool *is_done, Error *error) {
    Sql *sql = &lease->sql;
    *is_done =
        sql_exec(sql, "SAVEPOINT deeds", error) && changes_write_deeds(lease, deeds, count, error);
    return sql->connection &&
           sql_exec(sql, *is_done ? "RELEASE deeds" : "ROLLBACK TO deeds", error);
}

// Two servers can claim one flag at once. The loser loses that deal alone, and must still renew its
// lease and hear the broadcasts.
static bool try_deeds(Lease *lease, const Batch *batch, Error *error) {
    bool all_are_done = true;
    bool ok = batch->deed_count == 0 ||
              attempt(lease, batch->deeds, batch->deed_count, &all_are_done, error);
    for (int first = 0, end = 1; ok && !all_are_done && end <= batch->deed_count; end++) {
        if (!batch->deeds[end - 1].has_sequel) {
            bool is_done;
            ok = attempt(lease, batch->deeds + first, end - first, &is_done, error);
            refuse(batch->deeds + first, is_done ? 0 : end - first);
            first = end;
        }
    }
    return ok;
}

static bool read_maps(Lease *lease, Exchange *exchange, Error *error) {
    Sql *sql = &lease->sql;
    bool ok = sql_run(sql, error, "SELECT name FROM maps WHERE epoch = $1", "l", lease->epoch);
    for (int row = 0; ok && row < sql_rows(sql); row++) {
        MapName *name = APPEND(exchange->maps, exchange->map_count);
        SQL_COPY(name->text, sql, row, 0);
    }
    if (!ok || exchange->map_count == 0) {
        return ok;
    }
    ok = sql_run(
        sql, error,
        "SELECT map, part, data FROM map_parts WHERE map IN (SELECT name FROM maps WHERE epoch = $1"
        " EXCEPT SELECT json_array_elements_text($2) COLLATE \"C\")",
        "lj", lease->epoch,
        exchange->known_maps ? json_incref(exchange->known_maps) : json_array());
    for (int row = 0; ok && row < sql_rows(sql); row++) {
        saved_add_part(&exchange->map_parts, sql_text(sql, row, 0), sql_text(sql, row, 1),
                       sql_text(sql, row, 2));
    }
    return ok;
}

static bool find_stray_keys(Sql *sql, Exchange *exchange, Error *error) {
    bool ok =
        !exchange->keys ||
        sql_run(sql, error,
                "SELECT DISTINCT ON (1, 2) item, squad->>'team', player FROM items JOIN players ON "
                "id = player"
                " WHERE item IN (SELECT json_array_elements_text($1)) AND count > 0 AND NOT EXISTS"
                " (SELECT FROM items AS held JOIN holds USING (player) WHERE held.item = "
                "items.item AND held.count > 0)"
                " ORDER BY 1, 2, 3",
                "j", json_incref(exchange->keys));
    for (int row = 0; ok && exchange->keys && row < sql_rows(sql); row++) {
        StrayKey *key = APPEND(exchange->stray_keys, exchange->stray_key_count);
        SQL_COPY(key->item, sql, row, 0);
        SQL_COPY(key->team, sql, row, 1);
        key->account = (uint32_t)sql_number(sql, row, 2);
    }
    return ok;
}

static bool read_servers(Turns *turns, Sql *sql, Exchange *exchange, Error *error) {
    bool ok = sql_run(sql, error,
                      "SELECT epoch, address, epoch IN (SELECT epoch FROM ready), renewed <"
                      " clock_timestamp() - $1 * interval '1 us', page FROM servers ORDER BY epoch",
                      "l", LEASE);
    turns->has_seen_a_lapse = false;
    for (int row = 0; ok && row < sql_rows(sql); row++) {
        ServerInfo *server = APPEND(exchange->servers, exchange->server_count);
        server->epoch = sql_number(sql, row, 0);
        SQL_COPY(server->address, sql, row, 1);
        SQL_COPY(server->page, sql, row, 4);
        server->is_ready = sql_is_true(sql, row, 2);
        turns->has_seen_a_lapse |= sql_is_true(sql, row, 3);
    }
    return ok;
}

// The maps are read before the broadcasts, so whoever is given a map has all of its last owner's.
static bool run_exchange(Turns *turns, Lease *lease, const Batch *batch, Error *error) {
    Sql *sql = &lease->sql;
    Exchange *exchange = batch->exchange;
    bool locks = needs_the_lock(turns, lease, batch);
    int64_t heard = lease->heard;
    bool ok = lease_begin(lease, locks, error) && report(lease, exchange, error) &&
              (!locks || tidy(turns, sql, error)) && changes_write_places(lease, batch, error) &&
              changes_write_parts(lease, batch, error) && try_deeds(lease, batch, error) &&
              broadcast_table_add(lease, exchange, error) &&
              routing_let_go(lease, exchange, error) && routing_answer(lease, exchange, error) &&
              read_maps(lease, exchange, error) && find_stray_keys(sql, exchange, error) &&
              (turns->knows_who_is_here || broadcast_table_read_presences(sql, exchange, error)) &&
              broadcast_table_read(sql, &heard, exchange, error) &&
              read_servers(turns, sql, exchange, error);
    if (!lease_end(lease, ok, error)) {
        return false;
    }
    lease->heard = heard;
    lease->who.world = exchange->world;
    turns->knows_who_is_here = true;
    return true;
}

static bool start_afresh(Turns *turns, Lease *lease, Exchange *exchange, Error *error) {
    *turns = (Turns){0};
    lease->who.world = exchange->world;
    return whole_read(&lease->sql, &exchange->afresh, &lease->heard, error) &&
           lease_register(lease, error);
}

bool turn_take(Turns *turns, Lease *lease, const Batch *batch, Error *error) {
    Exchange *exchange = batch->exchange;
    if (!exchange) {
        return lease_end(lease,
                         lease_begin(lease, changes_need_the_lock(batch), error) &&
                             changes_write_places(lease, batch, error) &&
                             changes_write_parts(lease, batch, error) &&
                             changes_write_deeds(lease, batch->deeds, batch->deed_count, error),
                         error);
    }
    refuse(batch->deeds, exchange->starts_afresh ? batch->deed_count : 0);
    bool ok = exchange->starts_afresh ? start_afresh(turns, lease, exchange, error)
                                      : run_exchange(turns, lease, batch, error);
    exchange->is_fenced = lease->is_fenced;
    exchange->epoch = lease->epoch;
    exchange->asked_at = lease->asked_at;
    return ok;
}
