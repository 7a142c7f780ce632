// Finding a tile's picture, and adding it to the list the first time that it is used.
#pragma once

#include "server/formats/tiled/art_reading.h"

typedef struct Found {
    uint32_t cell;   // with no flips; zero if there is nothing to draw
    bool is_missing; // it has an image, but that cannot be used
} Found;

// Each fails only if the art breaks a limit.
bool art_tiles_find(ArtReading *reading, const Tileset *tileset, int64_t id, Found *found);
bool art_tiles_find_image(ArtReading *reading, const json_t *image_layer, Found *found);

// "#RRGGBB" or "#AARRGGBB", with or without the #, as 0xAARRGGBB.
bool art_parse_colour(const char *text, uint32_t *colour);
