#include "common/os/bitmap.h"

#include <png.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8
};

typedef struct Decoding {
    Bytes rest;
    int most_a_side;
    int64_t most_pixels;
    Bitmap *bitmap;
    Error *error;
} Decoding;

Bitmap bitmap_make(int width, int height) {
    return (Bitmap){width, height, .rgba = alloc_zeroed((size_t)width * (size_t)height, 4)};
}

Bitmap bitmap_make_opaque(int width, int height) {
    Bitmap bitmap = bitmap_make(width, height);
    bitmap.is_opaque = true;
    return bitmap;
}

static void on_error(png_structp png, const char *message) {
    error_format(((Decoding *)png_get_error_ptr(png))->error, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

// libpng would print it.
static void on_warning(png_structp png, const char *message) {
    (void)png, (void)message;
}

static void on_read(png_structp png, png_bytep to, size_t size) {
    Decoding *decoding = png_get_io_ptr(png);
    if (size > decoding->rest.size) {
        png_error(png, "it is cut short");
    }
    memcpy(to, decoding->rest.data, size);
    decoding->rest = bytes_after(decoding->rest, size);
}

static bool read_pixels(png_structp png, png_infop info, Decoding *decoding) {
    png_set_read_fn(png, decoding, on_read);
    // Text and profiles are skipped unread, since a few bytes of them can unpack to gigabytes.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    int64_t width = png_get_image_width(png, info);
    int64_t height = png_get_image_height(png, info);
    if (width > decoding->most_a_side || height > decoding->most_a_side ||
        width * height > decoding->most_pixels) {
        return FAIL(decoding->error, "it is %dx%d pixels; the limit is %d a side and %lld in all",
                    (int)width, (int)height, decoding->most_a_side,
                    (long long)decoding->most_pixels);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *decoding->bitmap = bitmap_make((int)width, (int)height);
    for (int64_t row = 0; row < passes * height; row++) {
        png_read_row(png, decoding->bitmap->rgba + 4 * width * (row % height), NULL);
    }
    return true;
}

// libpng's simplified reader needs no jump, but cannot be kept from applying gamma.
static bool read_or_jump(png_structp png, png_infop info, Decoding *decoding) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    return read_pixels(png, info, decoding);
}

bool bitmap_decode(Bytes png, int most_a_side, int64_t most_pixels, Bitmap *bitmap, Error *error) {
    *bitmap = (Bitmap){0};
    if (png.size < SIGNATURE_BYTES || png_sig_cmp(png.data, 0, SIGNATURE_BYTES) != 0) {
        return FAIL(error, "not a PNG image");
    }
    Decoding decoding = {png, most_a_side, most_pixels, bitmap, error};
    png_structp reader =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, on_warning);
    png_infop info = png_create_info_struct(reader);
    bool ok = info ? read_or_jump(reader, info, &decoding) : FAIL(error, "libpng cannot start");
    png_destroy_read_struct(&reader, &info, NULL);
    if (!ok) {
        free(bitmap->rgba);
        *bitmap = (Bitmap){0};
    }
    return ok;
}

static uint8_t *without_alpha(const Bitmap *bitmap) {
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    uint8_t *rgb = alloc_zeroed(count, 3);
    for (size_t i = 0; i < count; i++) {
        memcpy(rgb + 3 * i, bitmap->rgba + 4 * i, 3);
    }
    return rgb;
}

// To the buffer if there is one, and otherwise to the file.
static bool write_png(const Bitmap *bitmap, const char *path, Buffer *png, Error *error) {
    uint8_t *rgb = bitmap->is_opaque ? without_alpha(bitmap) : NULL;
    const uint8_t *pixels = rgb ? rgb : bitmap->rgba;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bitmap->width,
                       .height = (png_uint_32)bitmap->height,
                       .format = rgb ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA};
    bool ok;
    if (!png) {
        ok = png_image_write_to_file(&image, path, 0, pixels, 0, NULL);
    } else {
        png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
        ok =
            png_image_write_to_memory(&image, buffer_reserve(png, size), &size, 0, pixels, 0, NULL);
        png->size = ok ? size : 0;
    }
    free(rgb);
    return ok || FAIL(error, "%s", image.message);
}

bool bitmap_encode(const Bitmap *bitmap, Buffer *png, Error *error) {
    return write_png(bitmap, NULL, png, error);
}

bool bitmap_save(const Bitmap *bitmap, const char *path, Error *error) {
    return write_png(bitmap, path, NULL, error) || FAIL_AT(error, "%s", path);
}
