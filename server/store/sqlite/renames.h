// Keeping a save in step with a world whose maps, objects or flags have been renamed.
#pragma once

#include "server/store/sqlite/database.h"

bool renames_carry_out(Database *store, const Atlas *atlas, Saved *saved, Error *error);
