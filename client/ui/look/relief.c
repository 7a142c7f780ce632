#include "client/ui/look/relief.h"

#include "client/ui/look/furnish.h"
#include "client/ui/media/palette.h"
#include "common/base/alloc.h"

#define MARGIN 0.5f // how far off a thing can change a texel, in units
#define INK_WIDTH 0.03f
#define WALL_SHADOW 0.26f
#define LOW_SHADOW 0.11f
#define BORDER 0.25f // of wall, round the whole map

typedef enum Height {
    HEIGHT_SUNK,
    HEIGHT_FLOOR,
    HEIGHT_LOW,
    HEIGHT_WALL,
} Height;

typedef struct Relief {
    TerrainPatch patch;
    uint8_t *heights;
    uint8_t *depths; // texels to the nearest of another height, along either axis
} Relief;

static Height height_of(Material material) {
    return material == MATERIAL_WALL    ? HEIGHT_WALL
           : material >= MATERIAL_CRATE ? HEIGHT_LOW
           : material == MATERIAL_WATER ? HEIGHT_SUNK
                                        : HEIGHT_FLOOR;
}

// Once down and once back up, each texel taking from the four that have gone before it.
static void measure_depths(const Relief *relief) {
    int side = relief->patch.side;
    for (int i = 0; i < side * side; i++) {
        relief->heights[i] = (uint8_t)height_of((Material)relief->patch.materials[i]);
        relief->depths[i] = UINT8_MAX;
    }
    for (int way = 1; way >= -1; way -= 2) {
        const int behind[] = {way, way * (side - 1), way * side, way * (side + 1)};
        for (int count = side + 1; count < side * side; count++) {
            int i = way > 0 ? count : side * side - 1 - count;
            int depth = relief->depths[i];
            for (int n = 0; n < COUNT_OF(behind); n++) {
                int other = i - behind[n];
                depth = int_min(depth, relief->heights[other] == relief->heights[i]
                                           ? relief->depths[other] + 1
                                           : 0);
            }
            relief->depths[i] = (uint8_t)depth;
        }
    }
}

// Three samples along the light soften a shadow's edge.
static float light_at(const Relief *relief, int index, float depth) {
    Height height = (Height)relief->heights[index];
    float scale = relief->patch.texels_per_unit;
    if (height >= HEIGHT_LOW) {
        return depth * scale < float_max(1, INK_WIDTH * scale) - 0.5f ? 0.22f : 1;
    }
    float light =
        height == HEIGHT_FLOOR ? 1 - 0.26f * (1 - depth / MARGIN) * (1 - depth / MARGIN) : 1;
    for (int sample = 0; depth < MARGIN && sample < 3; sample++) {
        float reach = scale * (0.7f + 0.15f * (float)sample);
        int far = index - round_to_int(reach * WALL_SHADOW) * (relief->patch.side + 1);
        int near = index - round_to_int(reach * LOW_SHADOW) * (relief->patch.side + 1);
        light *= relief->heights[far] == HEIGHT_WALL || relief->heights[near] > height ? 0.88f : 1;
    }
    return light;
}

void relief_paint(const Level *level, const Tilemap *map, Vec2 corner, float texels_per_unit,
                  SDL_Color *pixels) {
    int margin = ceil_to_int(MARGIN * texels_per_unit) + 1;
    int side = RELIEF_SIDE + 2 * margin;
    Relief relief = {{vec2_along(corner, vec2(1, 1), -(float)margin / texels_per_unit),
                      texels_per_unit, side, ALLOC(uint8_t, side * side)},
                     ALLOC(uint8_t, side * side),
                     ALLOC(uint8_t, side * side)};
    terrain_fill(&relief.patch, level, map);
    measure_depths(&relief);
    Vec2 extent = tilemap_extent(map);
    for (int y = 0; y < RELIEF_SIDE; y++) {
        for (int x = 0; x < RELIEF_SIDE; x++) {
            int index = (y + margin) * side + x + margin;
            Vec2 at = patch_point(&relief.patch, x + margin, y + margin);
            float depth = float_min(MARGIN, (float)relief.depths[index] / texels_per_unit);
            bool is_outside = at.x < 0 || at.y < 0 || at.x > extent.x || at.y > extent.y;
            pixels[y * RELIEF_SIDE + x] =
                is_outside && depth > BORDER
                    ? COLOUR_BEYOND
                    : darkened(material_colour((Material)relief.patch.materials[index], at, depth),
                               light_at(&relief, index, depth));
        }
    }
    furnish_plate(&(Plate){pixels, RELIEF_SIDE, corner, texels_per_unit}, level, map);
    FREE_ALL(relief.patch.materials, relief.heights, relief.depths);
}
