#include "common/os/image.h"

#include "common/base/alloc.h"

#include <png.h>

Image image_make(int width, int height) {
    return (Image){width, height, alloc_zeroed((size_t)width * (size_t)height, 3)};
}

void image_free(Image *image) {
    free(image->rgb);
    *image = (Image){0};
}

bool image_save_png(const Image *image, const char *path, Error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGB};
    return png_image_write_to_file(&png, path, 0, image->rgb, 0, NULL) ||
           FAIL(error, "%s: %s", path, png.message);
}
