#include "server/formats/art_files.h"

#include "common/base/guess.h"
#include "common/os/bitmap.h"
#include "common/os/wave.h"
#include "protocol/codec/art_pack.h"

#include <sodium.h>
#include <stb_image.h>
#include <stdlib.h>

enum {
    MAX_HINTS = 100 // each looks through a folder
};

void gathering_free(Gathering *gathering) {
    json_decref(gathering->tried);
    free(gathering->files);
}

static bool keep(Gallery *gallery, Bytes contents, ArtFile *file, Error *error) {
    if (contents.size > MAX_ART_FILE_BYTES) {
        return FAIL(error, "it comes to over the limit of %d MiB", MAX_ART_FILE_BYTES >> 20);
    }
    file->size = (uint32_t)contents.size;
    crypto_generichash(file->digest.bytes, DIGEST_BYTES, contents.data, contents.size, NULL, 0);
    if (!gallery_find(gallery, &file->digest) &&
        gallery->bytes + file->size > MAX_WORLD_ART_BYTES) {
        return FAIL(error, "the world's art would pass the limit of %d MiB",
                    MAX_WORLD_ART_BYTES >> 20);
    }
    gallery_add(gallery, &file->digest, contents);
    return true;
}

static void clear_colour(Bitmap *bitmap, int32_t colour) {
    for (int i = 0; i < bitmap->width * bitmap->height; i++) {
        uint8_t *pixel = bitmap->rgba + 4 * (size_t)i;
        if ((pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour && pixel[3] == UINT8_MAX) {
            memset(pixel, 0, 4);
        }
    }
}

// Not all that stb_image reads: it would take almost any file for a TGA.
static bool is_another_format(Bytes contents) {
    static const char *const SIGNATURES[] = {"\xff\xd8\xff", "GIF8", "BM"};
    bool is = false;
    for (int i = 0; i < COUNT_OF(SIGNATURES); i++) {
        is |= contents.size > strlen(SIGNATURES[i]) &&
              memcmp(contents.data, SIGNATURES[i], strlen(SIGNATURES[i])) == 0;
    }
    return is;
}

static bool decode_another_format(Bytes contents, Bitmap *bitmap, Error *error) {
    int width = 0;
    int height = 0;
    int channels;
    *bitmap = (Bitmap){0};
    stbi_info_from_memory(contents.data, (int)contents.size, &width, &height, &channels);
    if (width > MAX_IMAGE_SIDE || llabs(height) > MAX_IMAGE_SIDE ||
        width * llabs(height) > MAX_IMAGE_PIXELS) {
        return FAIL(error, "it is %dx%d pixels; the limit is %d a side and %d in all", width,
                    height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
    }
    bitmap->rgba = width > 0 && height != 0
                       ? stbi_load_from_memory(contents.data, (int)contents.size, &bitmap->width,
                                               &bitmap->height, &channels, 4)
                       : NULL;
    return bitmap->rgba ||
           FAIL(error, "the image is damaged, or of a rare kind: %s", stbi_failure_reason());
}

// Every image becomes a PNG here, with any colour key applied, so nothing later need know of
// either.
static bool check_image(Buffer *contents, int32_t colour_key, ArtFile *file, Error *error) {
    Bitmap bitmap;
    bool is_png = !is_another_format(buffer_bytes(contents));
    bool ok = is_png ? bitmap_decode(buffer_bytes(contents), MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS,
                                     &bitmap, error)
                     : decode_another_format(buffer_bytes(contents), &bitmap, error);
    if (ok && (colour_key != NO_COLOUR_KEY || !is_png)) {
        clear_colour(&bitmap, colour_key);
        buffer_free(contents);
        ok = bitmap_encode(&bitmap, contents, error);
    }
    *file = (ArtFile){
        .kind = ART_IMAGE, .width = (uint32_t)bitmap.width, .height = (uint32_t)bitmap.height};
    free(bitmap.rgba);
    return ok;
}

static bool check_sound(Bytes contents, bool is_loop, ArtFile *file, Error *error) {
    Wave wave;
    bool ok = wave_decode(contents, is_loop ? MAX_LOOP_SAMPLES : MAX_SOUND_SAMPLES, &wave, error);
    *file = (ArtFile){.kind = ART_SOUND, .width = (uint32_t)wave.count, .height = 1};
    free(wave.samples);
    return ok;
}

static bool load(Gathering *gathering, const WantedFile *wanted, ArtFile *file, Error *error) {
    Buffer contents = {0};
    if (!vfs_try(gathering->vfs, wanted->path, MAX_ART_FILE_BYTES, &contents, error)) {
        return false;
    }
    bool ok = (wanted->kind == ART_IMAGE
                   ? check_image(&contents, wanted->colour_key, file, error)
                   : check_sound(buffer_bytes(&contents), wanted->is_loop, file, error)) &&
              keep(gathering->gallery, buffer_bytes(&contents), file, error);
    if (ok) {
        vfs_keep(gathering->vfs, wanted->path);
    }
    buffer_free(&contents);
    return ok || FAIL_AT(error, "%s", wanted->path);
}

static void warn(Gathering *gathering, const WantedFile *wanted, const Error *why) {
    Path above;
    Folder folder = {0};
    Guess guess = {.typed = path_file_name(wanted->path)};
    if (gathering->warnings->total < MAX_HINTS && !vfs_has(gathering->vfs, wanted->path) &&
        path_beside(&above, wanted->path, ".", &(Error){0})) {
        vfs_list(gathering->vfs, above.text, &folder, &(Error){0});
    }
    for (int i = 0; i < folder.count; i++) {
        guess_consider(&guess, folder.names[i]);
    }
    findings_add(gathering->warnings, "%s: %s is left out: %s%s", wanted->place,
                 wanted->kind == ART_IMAGE ? "an image" : "a sound", why->text,
                 guess_hint(&guess).text);
    folder_free(&folder);
}

static const ArtFile *load_once(Gathering *gathering, const WantedFile *wanted) {
    char key[sizeof(Path) + 32];
    snprintf(key, sizeof key, "%d %d %d %s", (int)wanted->kind, wanted->is_loop, wanted->colour_key,
             wanted->path);
    gathering->tried = gathering->tried ? gathering->tried : json_object();
    if (!json_object_get(gathering->tried, key)) {
        ArtFile file;
        Error why;
        bool ok = load(gathering, wanted, &file, &why);
        json_object_set_new_nocheck(gathering->tried, key,
                                    json_integer(ok ? gathering->file_count : NO_ART));
        if (ok) {
            *APPEND(gathering->files, gathering->file_count) = file;
        } else {
            warn(gathering, wanted, &why);
        }
    }
    json_int_t place = json_integer_value(json_object_get(gathering->tried, key));
    return place == NO_ART ? NULL : &gathering->files[place];
}

bool gathering_add_file(Gathering *gathering, const WantedFile *wanted, ArtList *list, int *number,
                        Error *error) {
    const ArtFile *file = load_once(gathering, wanted);
    *number = file ? 0 : NO_ART;
    while (file && *number < list->file_count &&
           !digest_equal(&list->files[*number].digest, &file->digest)) {
        ++*number;
    }
    return *number < list->file_count || art_list_add_file(list, file, error);
}

bool gathering_add_white(Gathering *gathering, ArtList *list, Error *error) {
    Buffer png = {0};
    ArtFile file = {.kind = ART_IMAGE, .width = 1, .height = 1};
    bool ok =
        bitmap_encode(&(Bitmap){1, 1, .rgba = (uint8_t[]){255, 255, 255, 255}}, &png, error) &&
        keep(gathering->gallery, buffer_bytes(&png), &file, error) &&
        art_list_add_file(list, &file, error);
    buffer_free(&png);
    return ok;
}

bool gathering_add_list(Gathering *gathering, const ArtList *list, ArtFile *file, Error *error) {
    Buffer packed = {0};
    art_pack(list, &packed);
    ArtFile kept = {.kind = ART_LIST};
    bool ok = keep(gathering->gallery, buffer_bytes(&packed), &kept, error);
    *file = ok ? kept : (ArtFile){0};
    buffer_free(&packed);
    return ok;
}
