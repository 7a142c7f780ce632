// A squad as one JSON value, so that saving where it is changes one row.
#pragma once

#include "server/store/saved.h"

#include <jansson.h>

json_t *squad_json_write(const SavedPlayer *player);

// Whatever is missing or out of range is taken as zero.
void squad_json_read(const char *text, SavedPlayer *player);
