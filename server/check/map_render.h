// Pictures of a map, and of the samples that a flood of it reached.
#pragma once

#include "common/os/bitmap.h"
#include "protocol/types/level.h"
#include "server/walkability/survey.h"

// From above, in the client's colours, with a mark for each object. Release its pixels with free().
Bitmap map_render(const Level *level);

// One character a sample. `row` has room for them and a terminator.
void check_draw_row(const Survey *survey, int y, char *row);
Bitmap check_draw_picture(const Survey *survey);
