// Changes to the game itself, each within a transaction under the lease.
#pragma once

#include "server/store/batch.h"
#include "server/store/postgres/lease.h"

// Each fails for a player whom this server does not hold.
bool changes_write_places(Lease *lease, const Batch *batch, Error *error);
bool changes_write_deeds(Lease *lease, const Deed *deeds, int count, Error *error);

bool changes_write_parts(Lease *lease, const Batch *batch, Error *error);

// Whether they change more than players' own rows, and so need the lock. The rest always do.
bool changes_need_the_lock(const Batch *batch);

bool changes_write_edit(Sql *sql, const Edit *edit, Error *error);
bool changes_rename(Sql *sql, const Atlas *atlas, Error *error);
