#include "server/check/map_render.h"

#include "common/base/alloc.h"
#include "common/map/tilemap.h"
#include "protocol/types/family.h"

#include <string.h>

enum {
    WANTED_SIDE = 1024,
    LARGEST_SIDE = 5120,
    MOST_PIXELS_A_TILE = 32,
    GRID_FROM_PIXELS = 8,
    GRID_SHADE = 6
};

static void blend(Bitmap *image, int x, int y, uint32_t colour, float opacity) {
    uint8_t *pixel = &image->rgba[4 * ((size_t)y * (size_t)image->width + (size_t)x)];
    for (int i = 0; i < 3; i++) {
        float wanted = (float)(colour >> (16 - 8 * i) & 255);
        pixel[i] = (uint8_t)round_to_int((float)pixel[i] + (wanted - (float)pixel[i]) * opacity);
    }
}

// Higher ground is lighter.
static void draw_tiles(Bitmap *image, const Level *level, int scale) {
    static const uint32_t COLOURS[] = {[TILE_EMPTY] = 0x1d232c,
                                       [TILE_WALL] = 0x6b7b92,
                                       [TILE_LOW] = 0x2f6f8f,
                                       [TILE_STAIRS] = 0x5a4f3a};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int index = y / scale * level->width + x / scale;
            bool on_grid = scale >= GRID_FROM_PIXELS && (x % scale == 0 || y % scale == 0);
            blend(image, x, y,
                  COLOURS[level->tiles[index]] + (on_grid ? GRID_SHADE * 0x010101u : 0), 1);
            if (level->heights && level->tiles[index] != TILE_WALL) {
                float height = level->heights[index];
                blend(image, x, y, height > 0 ? 0xffffff : 0,
                      float_min(0.15f * fabsf(height), 0.5f));
            }
        }
    }
}

static void draw_disc(Bitmap *image, Vec2 centre, float radius, uint32_t colour) {
    int right = int_min(image->width - 1, ceil_to_int(centre.x + radius));
    int bottom = int_min(image->height - 1, ceil_to_int(centre.y + radius));
    for (int y = int_max(0, floor_to_int(centre.y - radius)); y <= bottom; y++) {
        for (int x = int_max(0, floor_to_int(centre.x - radius)); x <= right; x++) {
            float inside = radius - vec2_distance(centre, vec2((float)x + 0.5f, (float)y + 0.5f));
            blend(image, x, y, colour, float_clamp(inside + 0.5f, 0, 1));
        }
    }
}

static void draw_door(Bitmap *image, TileBox tiles, int scale) {
    for (int y = tiles.top * scale; y < (tiles.bottom + 1) * scale; y++) {
        for (int x = tiles.left * scale; x < (tiles.right + 1) * scale; x++) {
            blend(image, x, y, 0xd39a52, 1);
        }
    }
}

Bitmap map_render(const Level *level) {
    int scale =
        int_clamp(WANTED_SIDE / int_max(level->width, level->height), 1, MOST_PIXELS_A_TILE);
    float pixels_per_unit = (float)scale / level->tile_size;
    Bitmap image = bitmap_make_opaque(level->width * scale, level->height * scale);
    draw_tiles(&image, level, scale);
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_DOOR) {
            draw_door(&image, level_door_tiles(level, object), scale);
            continue;
        }
        bool known = object->family != FAMILY_UNKNOWN;
        uint32_t colour = object->family == FAMILY_SPAWN    ? 0x4fc3f7
                          : object->family == FAMILY_TARGET ? 0xe8564a
                          : object->radius > 0              ? 0xd9ae66
                          : known                           ? 0x7bd88f
                                                            : 0x93a0b3;
        float radius = object->radius > 0 ? object->radius : known ? 0.4f : 0.15f;
        draw_disc(&image, vec2_scale(object->at, pixels_per_unit),
                  float_max(1.5f, radius * pixels_per_unit), colour);
    }
    return image;
}

void check_draw_row(const Survey *survey, int y, char *row) {
    memset(row, '#', (size_t)survey->lattice.width);
    row[survey->lattice.width] = '\0';
    for (int i = survey->row_starts[y]; i < survey->row_starts[y + 1]; i++) {
        const RowSpan *span = &survey->spans[i];
        int length = span->last - span->first + 1;
        memset(row + span->first, survey->patches[span->patch].is_reached ? '+' : '.',
               (size_t)length);
    }
}

// What is occupied is lighter where it is really solid, and not just too near something that is.
static uint32_t colour_of(const Survey *survey, char mark, int x, int y) {
    if (mark != '#') {
        return mark == '+' ? 0x3f9d6b : 0xe8564a;
    }
    Tile tile = tilemap_at(
        &survey->map, vec2(lattice_place(survey->lattice, x), lattice_place(survey->lattice, y)));
    return tile == TILE_WALL ? 0x6b7b92 : tile == TILE_LOW ? 0x2f6f8f : 0x1d232c;
}

Bitmap check_draw_picture(const Survey *survey) {
    int side = int_max(1, int_max(survey->lattice.width, survey->lattice.height));
    int pixels = int_max(1, WANTED_SIDE / side); // for so many samples
    int samples = (side + LARGEST_SIDE - 1) / LARGEST_SIDE;
    Bitmap image = bitmap_make_opaque(survey->lattice.width * pixels / samples,
                                      survey->lattice.height * pixels / samples);
    char *row = ALLOC(char, survey->lattice.width + 1);
    uint8_t *out = image.rgba;
    for (int y = 0; y < image.height; y++) {
        check_draw_row(survey, y * samples / pixels, row);
        for (int x = 0; x < image.width; x++) {
            int column = x * samples / pixels;
            uint32_t colour = colour_of(survey, row[column], column, y * samples / pixels);
            for (int shift = 16; shift >= 0; shift -= 8) {
                *out++ = (uint8_t)(colour >> shift);
            }
            out++;
        }
    }
    free(row);
    return image;
}
