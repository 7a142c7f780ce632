// The table through which servers hear of each other's changes. Each reads it in every turn.
#pragma once

#include "server/store/postgres/lease.h"

// These give the beginning of a statement, for a SELECT of the rest of the columns to follow.
#define TELL_OF_FLAGS "INSERT INTO news (kind, name, number) SELECT 0, "
#define TELL_OF_NOTES "INSERT INTO news (kind, name, number, text) SELECT 1, "
#define TELL_OF_BANS "INSERT INTO news (kind, key, number) SELECT 2, "
#define TELL_OF_ACCOUNTS "INSERT INTO news (kind, number, key, name) SELECT 3, id, key, name "
#define TELL_OF_LEAVING "INSERT INTO news (kind, epoch, key, number) SELECT 5, epoch, key, 0 "

// Under the lock.
bool news_tell(Lease *lease, const Errands *errands, Error *error);

// Adds to `errands` all since `*heard`, and moves that on.
bool news_hear(Sql *sql, int64_t *heard, Errands *errands, Error *error);

// Adds to it a presence for everyone who is playing.
bool news_hear_who_is_here(Sql *sql, Errands *errands, Error *error);

// Forgets what every server has heard, and passes that were never used.
bool news_prune(Sql *sql, Error *error);
