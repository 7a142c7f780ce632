// A Batch, an Edit or a whole Saved to rows, in one transaction.
#pragma once

#include "server/store/sqlite/database.h"

bool writing_write_batch(Database *store, const Batch *batch, Error *error);
bool writing_write_edit(Database *store, const Edit *edit, Error *error);

// Into empty tables.
bool writing_write_all(Database *store, const Saved *saved, Error *error);

// Keeps a save in step with a world whose maps, objects or flags have been renamed.
bool renames_carry_out(Database *store, const Atlas *atlas, Saved *saved, Error *error);
