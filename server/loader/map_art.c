#include "server/loader/map_art.h"

#include "common/base/text.h"
#include "protocol/codec/art_pack.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/plan_file.h"
#include "server/formats/tiled/art.h"
#include "server/formats/tiled/tiled.h"
#include "server/sim/hostiles/muster.h"

// Until the end, the canvas has its colours multiplied by their alpha.
typedef struct Painter {
    const Bitmap *images;
    Vec2 corner;
    Bitmap *canvas;
} Painter;

// Likewise, and each from 0 to 255.
typedef struct Colour {
    float parts[4];
} Colour;

// Tiled tints a picture as if it lay on white, which shows where it is half clear.
static Colour tinted(const uint8_t *pixel, uint32_t tint) {
    float alpha = (float)pixel[3] / 255;
    float white = (tint | UINT8_MAX) == NO_TINT ? 0 : 255 * (1 - alpha);
    float opacity = (float)(tint & UINT8_MAX) / 255;
    Colour colour = {{[3] = (float)pixel[3] * opacity}};
    for (int i = 0; i < 3; i++) {
        float own = roundf((float)pixel[i] * alpha);
        colour.parts[i] = (white > 0 ? (own + white) * alpha : own) * opacity *
                          (float)(tint >> (24 - 8 * i) & UINT8_MAX) / 255;
    }
    return colour;
}

// `at` is in the tile's pixels. Between their middles it blends the nearest four.
static Colour sample(const Bitmap *image, const ArtQuad *quad, Vec2 at) {
    const ArtTile *tile = quad->tile;
    Colour sum = {{0}};
    for (int corner = 0; corner < 4; corner++) {
        int x = floor_to_int(at.x - 0.5f) + corner % 2;
        int y = floor_to_int(at.y - 0.5f) + corner / 2;
        float share = (1 - fabsf(at.x - 0.5f - (float)x)) * (1 - fabsf(at.y - 0.5f - (float)y));
        if (share <= 0) {
            continue;
        }
        size_t column = tile->x + (size_t)int_clamp(x, 0, (int)tile->width - 1);
        size_t row = tile->y + (size_t)int_clamp(y, 0, (int)tile->height - 1);
        Colour colour = tinted(image->rgba + 4 * (row * (size_t)image->width + column), quad->tint);
        for (int i = 0; i < 4; i++) {
            sum.parts[i] += share * colour.parts[i];
        }
    }
    return sum;
}

static void blend(uint8_t *pixel, Colour colour) {
    float through = 1 - colour.parts[3] / 255;
    for (int i = 0; i < 4; i++) {
        pixel[i] = (uint8_t)float_clamp(colour.parts[i] + (float)pixel[i] * through + 0.5f, 0, 255);
    }
}

static int pixel_within(float place, int count) {
    return floor_to_int(float_clamp(place, 0, (float)count - 1));
}

static bool draw_quad(void *context, const ArtQuad *given) {
    const Painter *painter = context;
    Bitmap *canvas = painter->canvas;
    ArtQuad quad = *given;
    quad.corner = vec2_sub(quad.corner, painter->corner);
    Vec2 size = {(float)quad.tile->width, (float)quad.tile->height};
    // One that is only moved is moved by whole pixels, and so stays sharp.
    if (quad.across.x == size.x && quad.down.y == size.y && quad.across.y == 0) {
        quad.corner = vec2(floorf(quad.corner.x + 0.5f), floorf(quad.corner.y + 0.5f));
    }
    Box box = art_quad_bounds(&quad);
    float area = vec2_dot(vec2_right(quad.across), quad.down);
    int left = pixel_within(box.low.x, canvas->width);
    int right = pixel_within(box.high.x, canvas->width);
    int bottom = pixel_within(box.high.y, canvas->height);
    for (int y = pixel_within(box.low.y, canvas->height); area != 0 && y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            Vec2 from = vec2_sub(vec2((float)x + 0.5f, (float)y + 0.5f), quad.corner);
            Vec2 at = {vec2_dot(vec2_right(from), quad.down) * size.x / area,
                       vec2_dot(vec2_right(quad.across), from) * size.y / area};
            if (at.x >= 0 && at.x < size.x && at.y >= 0 && at.y < size.y) {
                blend(canvas->rgba + 4 * ((size_t)y * (size_t)canvas->width + (size_t)x),
                      sample(&painter->images[quad.tile->file], &quad, at));
            }
        }
    }
    return true;
}

void painter_draw(const ArtList *list, const Bitmap *images, int64_t time_ms, Vec2 corner,
                  Bitmap *canvas) {
    ArtIndex index = art_index_make(list);
    Box box = {corner, vec2_add(corner, vec2((float)canvas->width, (float)canvas->height))};
    art_view_draw(list, &index,
                  &(ArtView){box, ART_UNDER | ART_OVER, time_ms, MAX_ART_CELLS, draw_quad,
                             &(Painter){images, corner, canvas}, NULL});
    art_index_free(&index);
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        uint8_t *pixel = canvas->rgba + 4 * i;
        for (int part = 0; pixel[3] > 0 && part < 3; part++) {
            pixel[part] = (uint8_t)int_min((pixel[part] * 255 + pixel[3] / 2) / pixel[3], 255);
        }
    }
}

#define MAX_PICTURE_PIXELS 268435456.0f

// It leaves the canvas empty for a map of another format.
static bool read_art(TiledArtDesc desc, TiledArt *art, Error *error) {
    *art = (TiledArt){0};
    Buffer contents = {0};
    bool ok = arena_is_meant(desc.path) ||
              vfs_read(desc.gathering->vfs, desc.path, MAX_FILE_BYTES, &contents, error);
    if (contents.size > 0) {
        desc.text = text_skip_bom(buffer_bytes(&contents));
        ok = plan_is_likely(desc.text, desc.path) || !tiled_is_likely(desc.text) ||
             tiled_read_art(&desc, art, error);
    }
    buffer_free(&contents);
    return ok;
}

static void note_facings(ArtList *list, const Level *level) {
    for (ArtPiece *piece = list->pieces; piece != END_OF(list->pieces, list->piece_count);
         piece++) {
        const LevelObject *object = piece->object ? &level->objects[piece->object - 1] : NULL;
        Vec2 facing = {0};
        if (object && family_row(object->family)->has_traits) {
            muster_read_facing(level_object_text(object, "facing"), &facing, &(Error){0});
        }
        piece->facing = vec2_is_zero(facing) ? 0 : vec2_to_angle256(facing);
    }
}

// With a hole, the floor's art might hide walls whose own is missing. So it is all or nothing.
ArtFile map_art_gather(TiledArtDesc desc) {
    TiledArt art;
    ArtFile file = {0};
    Error why;
    bool ok = read_art(desc, &art, &why);
    note_facings(&art.list, desc.level);
    if (!ok || (!art.has_holes && art.list.layer_count > 0 &&
                !gathering_add_list(desc.gathering, &art.list, &file, &why))) {
        findings_add(desc.gathering->warnings, "%s: it has the default look: %s",
                     path_file_name(desc.path), why.text);
    }
    art_list_free(&art.list);
    return file;
}

void map_art_keep_all(Vfs *vfs, const char *path, const Level *level) {
    Gallery gallery = {0};
    Findings warnings = {0};
    Gathering gathering = {&gallery, &warnings, .vfs = vfs};
    TiledArt art;
    read_art((TiledArtDesc){{0}, path, level, &gathering, .is_for_players = false}, &art,
             &(Error){0});
    art_list_free(&art.list);
    gathering_free(&gathering);
    findings_free(&warnings);
    gallery_free(&gallery);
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
    bool ok = read_art((TiledArtDesc){{0}, path, level, &gathering, .is_for_players = false}, &art,
                       error);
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
