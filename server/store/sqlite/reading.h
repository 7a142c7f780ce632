// Rows to a Saved. A row may have been edited by hand, so every value is brought into range.
#pragma once

#include "server/store/sqlite/database.h"

bool reading_read_all(Database *store, Saved *saved, Error *error);
