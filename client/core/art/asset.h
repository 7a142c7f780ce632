// One file of art, decoded. Whatever the bytes are, and whoever sent them, they pass through here.
#pragma once

#include "common/os/bitmap.h"
#include "common/os/wave.h"
#include "protocol/types/art_view.h"

// Only the part for its kind is filled. Zeroed is empty; release with asset_free.
typedef struct Asset {
    Bitmap image;
    Wave sound;
    ArtList list;
    ArtIndex index;
} Asset;

// Fails unless the contents have the file's digest, and are of its kind and dimensions.
bool asset_decode(const ArtFile *file, Bytes contents, Asset *asset, Error *error);
void asset_free(Asset *asset);
