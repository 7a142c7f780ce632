// A map typed as text, one character a tile.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

// Fills an empty level, which the caller frees whether or not this succeeds.
bool text_grid_read(Bytes text, Level *level, Error *error);

// The widest line, and the number of lines up to the last that is not blank.
void text_grid_measure(Bytes text, int64_t *width, int64_t *height);

// Reports a character that a format does not have, by line and column from 1.
bool text_grid_refuse(Bytes line, size_t column, int64_t line_number, const char *allowed,
                      Error *error);

// Whether it is nearly all tiles, so that a grid with a slip in it is refused and not overlooked.
bool text_grid_is_likely(Bytes text);
