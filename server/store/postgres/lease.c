#include "server/store/postgres/lease.h"

#include "server/store/postgres/tables.h"

#include <string.h>

#define ASKING_PAUSE (100 * MILLISECOND)

// One that is locked is in a transaction, which will either renew it or be cut off.
bool lease_reap(Sql *sql, Error *error) {
    return sql_run(sql, error,
                   "DELETE FROM servers WHERE epoch IN (SELECT epoch FROM servers WHERE renewed <"
                   " clock_timestamp() - $1 * interval '1 us' FOR UPDATE SKIP LOCKED)",
                   "l", LEASE);
}

bool lease_check_world(Lease *lease, uint64_t world, Error *error) {
    Sql *sql = &lease->sql;
    return sql_run(sql, error, "SELECT address FROM servers WHERE world <> $1 AND epoch <> $2",
                   "ll", (int64_t)world, lease->epoch) &&
           (sql_rows(sql) == 0 || FAIL(error,
                                       "the world's files or rules differ from those of the server "
                                       "at %s, or else the password, --trust-spectators or the "
                                       "version does; to change any, stop every server first",
                                       sql_text(sql, 0, 0)));
}

static bool check_room(Sql *sql, Error *error) {
    return sql_exec(sql, "SELECT count(*) FROM servers", error) &&
           (sql_number(sql, 0, 0) < MAX_SERVERS ||
            FAIL(error, "the world has its limit of %d servers", MAX_SERVERS));
}

static bool share_key(Lease *lease, Error *error) {
    bool ok = sql_run(&lease->sql, error,
                      "UPDATE world SET secret = coalesce(secret, $1) RETURNING secret", "k",
                      lease->who.secret);
    if (ok) {
        sql_key(&lease->sql, 0, 0, lease->who.secret);
    }
    return ok;
}

static bool strike_own_epoch(Lease *lease, Error *error) {
    return sql_exec(&lease->sql, "BEGIN;" TAKE_THE_LOCK, error) &&
           sql_run(&lease->sql, error, "DELETE FROM servers WHERE epoch = $1", "l", lease->epoch);
}

bool lease_register(Lease *lease, Error *error) {
    Sql *sql = &lease->sql;
    const Registration *who = &lease->who;
    lease->asked_at = clock_now();
    bool ok =
        sql_connect(sql, error) && strike_own_epoch(lease, error) && lease_reap(sql, error) &&
        lease_check_world(lease, who->world, error) && check_room(sql, error) &&
        share_key(lease, error) &&
        sql_run(sql, error,
                "INSERT INTO servers (address, prefers, world, renewed, heard, page) VALUES"
                " ($1, string_to_array($2, ','), $3, clock_timestamp(), $4, $5) RETURNING epoch",
                "ttllt", who->address, who->preferred_maps, (int64_t)who->world, lease->heard,
                who->page ? who->page : "");
    int64_t epoch = ok ? sql_number(sql, 0, 0) : 0;
    if (!sql_end(sql, ok, error)) {
        return false;
    }
    lease->epoch = epoch;
    lease->renewed_at = lease->asked_at;
    lease->is_fenced = false;
    return true;
}

// If it fails, the lease runs out by itself.
void lease_retire(Lease *lease) {
    Error ignored;
    if (lease->epoch && lease->sql.connection) {
        sql_end(&lease->sql, strike_own_epoch(lease, &ignored), &ignored);
    }
}

// A connection may have died since the last turn, which only using it shows.
static bool begin(Sql *sql, const char *script, Error *error) {
    bool was_connected = sql->connection;
    return (was_connected && sql_exec(sql, script, error)) ||
           (!sql->connection && sql_connect(sql, error) && sql_exec(sql, script, error));
}

bool lease_begin(Lease *lease, bool takes_the_lock, Error *error) {
    Sql *sql = &lease->sql;
    lease->asked_at = clock_now();
    if (!begin(sql, takes_the_lock ? "BEGIN;" TAKE_THE_LOCK : "BEGIN", error) ||
        !sql_run(sql, error,
                 "UPDATE servers SET renewed = clock_timestamp(), turn = $2, heard = $3"
                 " WHERE epoch = $1",
                 "lll", lease->epoch, ++lease->turn, lease->heard)) {
        return false;
    }
    lease->is_fenced = sql_rows_changed(sql) == 0;
    return !lease->is_fenced || FAIL(error, "this server's lease has run out");
}

// The old transaction has the row locked, so this waits until it has ended one way or the other.
static bool has_committed(Lease *lease) {
    Sql *sql = &lease->sql;
    Error ignored;
    while (clock_now() < lease->renewed_at + LEASE) {
        if (sql_connect(sql, &ignored) &&
            sql_run(sql, &ignored, "SELECT turn FROM servers WHERE epoch = $1 FOR UPDATE", "l",
                    lease->epoch)) {
            lease->is_fenced = sql_rows(sql) == 0;
            return sql_number(sql, 0, 0) == lease->turn;
        }
        clock_sleep_until(clock_now() + ASKING_PAUSE);
    }
    lease->is_fenced = true; // not knowing, it must start afresh
    return false;
}

bool lease_end(Lease *lease, bool ok, Error *error) {
    ok = sql_end(&lease->sql, ok, error) || (ok && has_committed(lease));
    lease->renewed_at = ok ? lease->asked_at : lease->renewed_at;
    return ok;
}
