// Rows to a Saved. A row may have been edited by hand, so every value is brought into range.
#pragma once

#include "server/store/database.h"

bool store_read_all(Store *store, Saved *saved, Error *error);
