// The table through which servers hear of each other's changes. Each reads it in every turn.
#pragma once

#include "server/store/postgres/lease.h"

// These give the beginning of a statement, for a SELECT of the rest of the columns to follow.
#define BROADCAST_OF_FLAGS "INSERT INTO news (kind, name, number) SELECT 0, "
#define BROADCAST_OF_NOTES "INSERT INTO news (kind, name, number, text, data) SELECT 1, "
#define BROADCAST_OF_BANS "INSERT INTO news (kind, key, number) SELECT 2, "
#define BROADCAST_OF_ACCOUNTS "INSERT INTO news (kind, number, key, name) SELECT 3, id, key, name "
#define BROADCAST_OF_LEAVING "INSERT INTO news (kind, epoch, key, number) SELECT 5, epoch, key, 0 "

// Under the lock.
bool broadcast_table_add(Lease *lease, const Exchange *exchange, Error *error);

// Adds to `exchange` all since `*heard`, and moves that on.
bool broadcast_table_read(Sql *sql, int64_t *heard, Exchange *exchange, Error *error);

// Adds to it a presence for everyone who is playing.
bool broadcast_table_read_presences(Sql *sql, Exchange *exchange, Error *error);

// Forgets what every server has heard, and passes that were never used.
bool broadcast_table_prune(Sql *sql, Error *error);
