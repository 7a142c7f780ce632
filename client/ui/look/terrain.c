#include "client/ui/look/terrain.h"

#include <string.h>

#include "client/ui/look/furniture.h"
#include "client/ui/look/scenery.h"
#include "common/base/alloc.h"
#include "common/base/text.h"

#define TRACK_WIDTH 2.2f
#define WIDEST_WINDOW 3.2f
#define LONGEST_LOOK 4.0f // along a run of low tiles, each way
#define SHORTEST_FENCE 2.9f
#define NARROWEST_WATER 1.5f

// Those whose centres are in the box.
static TileBox texels_in(const TerrainPatch *patch, Box box) {
    Vec2 low = vec2_scale(vec2_sub(box.low, patch->corner), patch->texels_per_unit);
    Vec2 high = vec2_scale(vec2_sub(box.high, patch->corner), patch->texels_per_unit);
    return (TileBox){int_max(0, round_to_int(low.x)), int_max(0, round_to_int(low.y)),
                     int_min(patch->side, round_to_int(high.x)) - 1,
                     int_min(patch->side, round_to_int(high.y)) - 1};
}

static void fill_box(const TerrainPatch *patch, Box box, Material material) {
    TileBox texels = texels_in(patch, box);
    for (int y = texels.top; y <= texels.bottom && texels.left <= texels.right; y++) {
        memset(patch->materials + y * patch->side + texels.left, (int)material,
               (size_t)(texels.right - texels.left) + 1);
    }
}

static void lay_track(const TerrainPatch *patch, const Outline *line) {
    for (int i = 0; i < line->count; i++) {
        Vec2 from = line->points[i];
        Vec2 to =
            line->points[line->corners ? (i + 1) % line->count : int_min(i + 1, line->count - 1)];
        TileBox texels = texels_in(patch, box_round(from, to, TRACK_WIDTH));
        for (int y = texels.top; y <= texels.bottom; y++) {
            for (int x = texels.left; x <= texels.right; x++) {
                Vec2 at = patch_point(patch, x, y);
                float out = vec2_distance(at, segment_nearest(from, to, at)) - TRACK_WIDTH / 2;
                if (out < 0.2f && out < 0.3f * material_noise(vec2_scale(at, 1.7f)) +
                                            0.16f * material_noise(vec2_scale(at, 11)) - 0.26f) {
                    patch->materials[y * patch->side + x] = MATERIAL_TRACK;
                }
            }
        }
    }
}

static void lay_room(const TerrainPatch *patch, const LevelObject *room) {
    const RoomKind *kind = room_kind_of(room);
    Box bounds;
    outline_bounds(&room->outline, &bounds.low, &bounds.high);
    TileBox texels = texels_in(patch, bounds);
    for (int y = texels.top; y <= texels.bottom; y++) {
        for (int x = texels.left; x <= texels.right; x++) {
            if (outline_holds(&room->outline, patch_point(patch, x, y))) {
                patch->materials[y * patch->side + x] = (uint8_t)kind->floor;
            }
        }
    }
    if (kind->has_rug && room->outline.count == 4) {
        Vec2 half = vec2_limit(vec2_scale(vec2_sub(bounds.high, bounds.low), 0.24f), 2);
        Vec2 low = vec2_sub(box_centre(bounds), half);
        Vec2 high = vec2_add(box_centre(bounds), half);
        fill_box(patch, box_round(low, high, 0), MATERIAL_RUG_BORDER);
        fill_box(patch, box_round(low, high, -0.12f), MATERIAL_RUG);
    }
}

// The low tiles in line with one.
typedef struct TileRun {
    float low, high; // its ends, in units
    bool is_walled;  // at both of them
} TileRun;

static TileRun run_through(const Tilemap *map, int x, int y, bool goes_down) {
    int most = ceil_to_int(LONGEST_LOOK / map->tile_size);
    int ends[2];
    bool is_walled = true;
    for (int side = 0; side < 2; side++) {
        int step = 0;
        Tile tile;
        do {
            step += side ? 1 : -1;
            tile = tilemap_get(map, goes_down ? x : x + step, goes_down ? y + step : y);
        } while (tile == TILE_LOW && abs(step) < most);
        ends[side] = (goes_down ? y : x) + step;
        is_walled &= tile == TILE_WALL;
    }
    return (TileRun){(float)(ends[0] + 1) * map->tile_size, (float)ends[1] * map->tile_size,
                     is_walled};
}

static bool is_in_broad_patch(const Tilemap *map, int x, int y) {
    int reach = int_max(1, ceil_to_int(NARROWEST_WATER / map->tile_size) - 1);
    bool is_broad = false;
    for (int corner = 0; corner < 4; corner++) {
        int far_x = corner & 1 ? x + reach : x - reach;
        int far_y = corner & 2 ? y + reach : y - reach;
        is_broad |= tilemap_get(map, far_x, y) == TILE_LOW &&
                    tilemap_get(map, x, far_y) == TILE_LOW &&
                    tilemap_get(map, far_x, far_y) == TILE_LOW;
    }
    return is_broad;
}

// `through` is the run from one face of the wall to the other.
static void lay_window(const TerrainPatch *patch, Box tile, TileRun through, bool faces_down) {
    float middle = (through.low + through.high) / 2;
    float half = float_clamp((through.high - through.low) / 4, 0.05f, 0.1f);
    Box pane = faces_down ? (Box){{tile.low.x, middle - half}, {tile.high.x, middle + half}}
                          : (Box){{middle - half, tile.low.y}, {middle + half, tile.high.y}};
    fill_box(patch, tile, MATERIAL_SILL);
    fill_box(patch, box_clip(pane, tile), MATERIAL_GLASS);
}

// A post, with a rail to each neighbour that is not floor.
static void lay_fence(const TerrainPatch *patch, const Tilemap *map, int x, int y) {
    Vec2 post = tilemap_centre(map, x, y);
    for (int side = 0; side < 4; side++) {
        Vec2 way = vec2_scale(vec2_compass(4 * side), map->tile_size);
        if (!tile_is_floor(tilemap_at(map, vec2_add(post, way)))) {
            fill_box(patch, box_round(post, vec2_along(post, way, 0.5f), 0.08f), MATERIAL_TIMBER);
        }
    }
    fill_box(patch, box_round(post, post, float_min(0.18f, map->tile_size / 2)), MATERIAL_TIMBER);
}

static bool is_window(TileRun run) {
    return run.is_walled && run.high - run.low <= WIDEST_WINDOW;
}

Material terrain_low_material(const Tilemap *map, int x, int y, bool has_outdoors) {
    TileRun across = run_through(map, x, y, false);
    TileRun down = run_through(map, x, y, true);
    float length = float_max(across.high - across.low, down.high - down.low);
    if (is_in_broad_patch(map, x, y)) {
        return length >= LONGEST_LOOK ? MATERIAL_WATER : MATERIAL_CRATE;
    }
    return is_window(across) || is_window(down)       ? MATERIAL_GLASS
           : has_outdoors && length >= SHORTEST_FENCE ? MATERIAL_TIMBER
                                                      : MATERIAL_CRATE;
}

static void lay_low_tile(const TerrainPatch *patch, const Tilemap *map, int x, int y,
                         bool has_outdoors) {
    Box tile = box_of_tiles((TileBox){x, y, x, y}, map->tile_size);
    Material material = terrain_low_material(map, x, y, has_outdoors);
    if (material == MATERIAL_GLASS) {
        bool faces_down = is_window(run_through(map, x, y, false));
        lay_window(patch, tile, run_through(map, x, y, faces_down), faces_down);
    } else if (material == MATERIAL_TIMBER) {
        lay_fence(patch, map, x, y);
    } else {
        fill_box(patch, tile, material);
    }
}

static void lay_tiles(const TerrainPatch *patch, const Tilemap *map, bool has_outdoors) {
    Vec2 far = patch_point(patch, patch->side, patch->side);
    for (int y = tilemap_index(map, patch->corner.y); y <= tilemap_index(map, far.y); y++) {
        for (int x = tilemap_index(map, patch->corner.x); x <= tilemap_index(map, far.x); x++) {
            Tile tile = tilemap_get(map, x, y);
            if (tile == TILE_LOW) {
                lay_low_tile(patch, map, x, y, has_outdoors);
            } else if (tile != TILE_EMPTY) {
                fill_box(patch, box_of_tiles((TileBox){x, y, x, y}, map->tile_size),
                         tile == TILE_WALL ? MATERIAL_WALL : MATERIAL_STAIRS);
            }
        }
    }
}

// It is its own picture of the tiles under it, unless it floats.
static void bare_scenery(const TerrainPatch *patch, const Level *level, const uint8_t *floors) {
    for (int i = 0; i < level->object_count; i++) {
        Box box;
        if (!scenery_bounds(&level->objects[i], &box)) {
            continue;
        }
        bool floats =
            text_equal_folded(level_object_text(&level->objects[i], STYLE_PROPERTY), "boat");
        TileBox texels = texels_in(patch, box);
        for (int y = texels.top; !floats && y <= texels.bottom; y++) {
            for (int at = y * patch->side + texels.left; at <= y * patch->side + texels.right;
                 at++) {
                patch->materials[at] = floors[at];
            }
        }
    }
}

// Whether it is whole or broken. Its glass is not part of the ground.
static void lay_sill(const TerrainPatch *patch, const Level *level, const LevelObject *window) {
    fill_box(patch, box_of_tiles(level_door_tiles(level, window), level->tile_size), MATERIAL_SILL);
}

// On a map that marks its rooms or its routes, all else is out of doors.
void terrain_fill(const TerrainPatch *patch, const Level *level, const Tilemap *map) {
    bool has_outdoors = false;
    for (int i = 0; i < level->object_count; i++) {
        has_outdoors |=
            level->objects[i].family == FAMILY_ROOM || level->objects[i].family == FAMILY_ROUTE;
    }
    memset(patch->materials, has_outdoors ? MATERIAL_GRASS : MATERIAL_CONCRETE,
           (size_t)patch->side * (size_t)patch->side);
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_ROUTE) {
            lay_track(patch, &level->objects[i].outline);
        }
    }
    for (int i = 0; i < level->object_count; i++) {
        if (level->objects[i].family == FAMILY_ROOM && level->objects[i].outline.count > 0) {
            lay_room(patch, &level->objects[i]);
        }
    }
    size_t size = (size_t)patch->side * (size_t)patch->side;
    uint8_t *floors = memcpy(ALLOC(uint8_t, size), patch->materials, size);
    lay_tiles(patch, map, has_outdoors);
    bare_scenery(patch, level, floors);
    free(floors);
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        if (object->family == FAMILY_BREAKABLE &&
            level_object_broken_by(object) == BROKEN_BY_HAND &&
            tilemap_at(map, object->at) != TILE_WALL) {
            lay_sill(patch, level, object);
        }
    }
}
