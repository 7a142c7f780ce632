// Which material is where. A map gives only tiles, rooms and routes, so the rest is told from
// shapes and names: a low tile is water, a window, a fence or a crate by what is round it.
#pragma once

#include "client/ui/look/materials.h"
#include "common/base/box.h"
#include "common/map/tilemap.h"
#include "protocol/types/level.h"

// A square of the world, as texels.
typedef struct TerrainPatch {
    Vec2 corner;
    float texels_per_unit;
    int side;
    uint8_t *materials; // a Material each, row by row; not owned
} TerrainPatch;

static inline Vec2 patch_point(const TerrainPatch *patch, int x, int y) {
    return vec2_along(patch->corner, vec2((float)x + 0.5f, (float)y + 0.5f),
                      1 / patch->texels_per_unit);
}

void terrain_fill(const TerrainPatch *patch, const Level *level, const Tilemap *map);

// What a low tile is: water, glass, timber for a fence, or a crate.
Material terrain_low_material(const Tilemap *map, int x, int y, bool has_outdoors);
