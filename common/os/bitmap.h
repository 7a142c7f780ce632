// A picture that may be clear in places, to and from PNG.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

// Release the pixels with free().
typedef struct Bitmap {
    int width, height;
    uint8_t *rgba;  // four bytes a pixel, row by row; the colours are not multiplied by the alpha
    bool is_opaque; // its alpha means nothing, and is left out of its file
} Bitmap;

// All clear.
Bitmap bitmap_make(int width, int height);

// All black, and opaque.
Bitmap bitmap_make_opaque(int width, int height);

// The size is checked before anything is allocated. Gamma and profiles are ignored, as Tiled does.
bool bitmap_decode(Bytes png, int most_a_side, int64_t most_pixels, Bitmap *bitmap, Error *error);

// Fills an empty buffer.
bool bitmap_encode(const Bitmap *bitmap, Buffer *png, Error *error);
bool bitmap_save(const Bitmap *bitmap, const char *path, Error *error);
