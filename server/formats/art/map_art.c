#include "server/formats/art/map_art.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "protocol/codec/art_pack.h"
#include "server/formats/art/painter.h"
#include "server/formats/plan_file.h"
#include "server/formats/tiled/art.h"
#include "server/formats/tiled/tiled.h"

#define MAX_PICTURE_PIXELS 268435456.0f

// It leaves the canvas empty for a map of another format.
static bool read_art(TiledArtDesc desc, TiledArt *art, Error *error) {
    *art = (TiledArt){0};
    Buffer contents = {0};
    bool ok =
        strcmp(desc.path, "arena") == 0 || file_read(desc.path, MAX_FILE_BYTES, &contents, error);
    if (contents.size > 0) {
        desc.text = text_skip_bom(buffer_bytes(&contents));
        ok = plan_is_likely(desc.text, desc.path) || !tiled_is_likely(desc.text) ||
             tiled_read_art(&desc, art, error);
    }
    buffer_free(&contents);
    return ok;
}

// With a hole, the floor's art might hide walls whose own is missing. So it is all or nothing.
ArtFile map_art_gather(Gathering *gathering, const char *path, const Level *shown) {
    TiledArt art;
    ArtFile file = {0};
    Error why;
    if (!read_art((TiledArtDesc){{0}, path, shown, gathering, true}, &art, &why) ||
        (!art.has_holes && art.list.layer_count > 0 &&
         !gathering_add_list(gathering, &art.list, &file, &why))) {
        findings_add(gathering->warnings, "%s: it has the default look: %s", path_file_name(path),
                     why.text);
    }
    art_list_free(&art.list);
    return file;
}

// It draws the list as a client would have it, after packing.
static bool paint(const TiledArt *art, const Gallery *gallery, int64_t time_ms, Bitmap *picture,
                  Error *error) {
    Buffer packed = {0};
    ArtList list;
    art_pack(&art->list, &packed);
    bool ok = art_unpack(buffer_bytes(&packed), &list, error);
    Bitmap *images = ALLOC(Bitmap, list.file_count);
    for (int i = 0; ok && i < list.file_count; i++) {
        ok = bitmap_decode(buffer_bytes(&gallery_find(gallery, &list.files[i].digest)->contents),
                           MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS, &images[i], error);
    }
    if (ok) {
        painter_draw(&list, images, time_ms, art->canvas.low, picture);
    }
    for (int i = 0; i < list.file_count; i++) {
        free(images[i].rgba);
    }
    free(images);
    art_list_free(&list);
    buffer_free(&packed);
    return ok;
}

bool map_art_render(const char *path, const Level *level, int64_t time_ms, Findings *warnings,
                    Bitmap *picture, Error *error) {
    *picture = (Bitmap){0};
    Gallery gallery = {0};
    Gathering gathering = {&gallery, .warnings = warnings};
    TiledArt art;
    bool ok = read_art((TiledArtDesc){{0}, path, level, &gathering, false}, &art, error);
    Vec2 size = vec2_sub(art.canvas.high, art.canvas.low);
    ok = ok && (size.x > 0 || FAIL(error, "only a Tiled map has art of its own")) &&
         (size.x * size.y <= MAX_PICTURE_PIXELS ||
          FAIL(error, "the picture would be %.0fx%.0f pixels; the limit is %.0f in all", size.x,
               size.y, MAX_PICTURE_PIXELS));
    if (ok) {
        *picture = bitmap_make((int)size.x, (int)size.y);
        ok = paint(&art, &gallery, time_ms, picture, error);
    }
    art_list_free(&art.list);
    gathering_free(&gathering);
    gallery_free(&gallery);
    return ok || FAIL_AT(error, "%s", path);
}
