// A picture in memory, and saving it.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct Image {
    int width, height;
    uint8_t *rgb; // three bytes a pixel, row by row
} Image;

// All black. Release with image_free.
Image image_make(int width, int height);
void image_free(Image *image);
bool image_save_png(const Image *image, const char *path, Error *error);
