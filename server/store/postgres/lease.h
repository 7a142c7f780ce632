// A server's lease, and the transactions that it makes under it.
#pragma once

#include "server/store/batch.h"
#include "server/store/postgres/sql.h"

typedef struct Lease {
    Sql sql;
    Registration who;
    int64_t epoch;     // zero for none
    int64_t turn;      // counts transactions, so that the database can say if one committed
    int64_t heard;     // the number of the last broadcast
    Micros asked_at;   // when the transaction under way began
    Micros renewed_at; // and when the last did that committed
    bool is_fenced;
} Lease;

// Takes a new epoch, and gives up any old one.
bool lease_register(Lease *lease, Error *error);

// Gives it up, with all that it holds.
void lease_retire(Lease *lease);

// Fails if the epoch has been struck off. Otherwise that cannot happen until the end. End it even
// if it failed.
bool lease_begin(Lease *lease, bool takes_the_lock, Error *error);

// Commits if `ok`. If the answer is lost, it goes on asking what happened until the lease is over.
bool lease_end(Lease *lease, bool ok, Error *error);

// The rest need the lock.

// Strikes off the servers whose leases have run out.
bool lease_reap(Sql *sql, Error *error);

// Fails if any other server has other files.
bool lease_check_world(Lease *lease, uint64_t world, Error *error);
