// Reading all of a save, and making one.
#pragma once

#include "server/store/postgres/sql.h"

// As it was at one moment. `heard` is the number of the last broadcast that this takes in.
bool whole_read(Sql *sql, Saved *saved, int64_t *heard, Error *error);

// The items and notes of one player, within a transaction.
bool whole_read_belongings(Sql *sql, SavedPlayer *player, Error *error);

// Fails if there is one already.
bool whole_create(Sql *sql, const Saved *saved, Error *error);
