#include "client/ui/look/relief.h"

#include "client/ui/look/furniture.h"
#include "client/ui/look/paint.h"
#include "client/ui/look/scenery.h"
#include "client/ui/look/terrain.h"
#include "client/ui/media/palette.h"
#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/map/tilemap.h"
#include "protocol/types/level.h"

#define MARGIN 0.5f // how far off a thing can change a texel, in units
#define INK_WIDTH 0.03f
#define WALL_SHADOW 0.26f
#define LOW_SHADOW 0.11f
#define BORDER 0.25f // of wall, round the whole map

// Puts furniture in rooms. Low tiles become pieces that suit the room, and others stand along its
// walls, clear of its doorways. Those are only a picture. The same map always gets the same.

#define STEP 0.2f // between the points that are tried, in units
#define LARGEST_COVER 3.1f
#define LARGEST_ROOM 48.0f
#define DOORWAY_ROOM 0.55f
#define FRONT_ROOM 0.7f
#define SHALLOW 0.45f // a deeper piece might be taken for cover, in a room that has some

enum {
    MOST_ROOMS = 64, // on one plate
    MOST_TAKEN = 160,
    TRIES = 14,
};

typedef struct FurnishedRoom {
    const Tilemap *map;
    Box box;
    Box taken[MOST_TAKEN]; // by objects, doorways and pieces
    int taken_count;
} FurnishedRoom;

static Box grown(Box box, float margin) {
    return (Box){vec2_along(box.low, vec2(1, 1), -margin),
                 vec2_along(box.high, vec2(1, 1), margin)};
}

static bool overlap(Box a, Box b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

static Box box_of_plate(const Plate *plate) {
    return (Box){plate->corner, vec2_along(plate->corner, vec2(1, 1),
                                           (float)plate->side / plate->pixels_per_unit)};
}

static int count_tiles(const Tilemap *map, Box box, Tile tile, bool are_others) {
    int count = 0;
    for (int y = tilemap_index(map, box.low.y); y <= tilemap_index(map, box.high.y); y++) {
        for (int x = tilemap_index(map, box.low.x); x <= tilemap_index(map, box.high.x); x++) {
            count += (tilemap_get(map, x, y) == tile) != are_others;
        }
    }
    return count;
}

static bool is_all(const Tilemap *map, Box box, Tile tile) {
    return count_tiles(map, box, tile, true) == 0;
}

static void take(FurnishedRoom *room, Box box) {
    if (room->taken_count < MOST_TAKEN) {
        room->taken[room->taken_count++] = box;
    }
}

// The point that far along the side that lies the way of `out`.
static Vec2 on_side(Box box, Vec2 out, float share) {
    Vec2 offset = vec2_along(vec2_scale(out, 0.5f), vec2_right(out), share - 0.5f);
    return vec2_add(box_centre(box),
                    vec2(offset.x * (box.high.x - box.low.x), offset.y * (box.high.y - box.low.y)));
}

static void keep_ways_clear(FurnishedRoom *room, const Level *level) {
    for (int side = 0; side < 4; side++) {
        Vec2 out = vec2_compass(4 * side);
        int steps = ceil_to_int(
            vec2_distance(on_side(room->box, out, 0), on_side(room->box, out, 1)) / (2 * STEP));
        for (int i = 0; i < steps; i++) {
            Vec2 at = on_side(room->box, out, ((float)i + 0.5f) / (float)steps);
            if (tile_is_floor(tilemap_at(room->map, vec2_along(at, out, 0.05f))) &&
                tile_is_floor(tilemap_at(room->map, vec2_along(at, out, -0.05f)))) {
                take(room, grown(box_round(at, vec2_along(at, out, -0.6f), 0), DOORWAY_ROOM));
            }
        }
    }
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        bool is_seen =
            object->radius > 0 || object->family == FAMILY_PORTAL || object->family == FAMILY_DOOR;
        if (is_seen && box_within(room->box, object->at, 1)) {
            take(room, grown((Box){object->at, object->at},
                             object->radius > 0 ? object->radius + 0.2f : 0.8f));
        }
    }
}

// With its back to the wall that lies the way of `out` from `from`. False if it does not fit there.
static bool fit(const FurnishedRoom *room, const Furniture *piece, Vec2 from, Vec2 out,
                Box *place) {
    float size = room->map->tile_size;
    Vec2 tile = tilemap_centre(room->map, tilemap_index(room->map, from.x),
                               tilemap_index(room->map, from.y));
    for (int i = ceil_to_int(1.6f / size); i > 0 && tile_is_floor(tilemap_at(room->map, tile));
         i--) {
        tile = vec2_along(tile, out, size);
    }
    Vec2 back = vec2_along(from, out, vec2_dot(vec2_sub(tile, from), out) - size / 2);
    Vec2 left = vec2_along(back, vec2_right(out), -piece->width / 2);
    Vec2 right = vec2_along(back, vec2_right(out), piece->width / 2);
    *place = box_round(vec2_along(left, out, -0.03f), vec2_along(right, out, -piece->depth), 0);
    bool fits =
        is_all(room->map,
               box_round(vec2_along(left, out, size / 2), vec2_along(right, out, size / 2), 0),
               TILE_WALL) &&
        is_all(room->map,
               box_round(vec2_along(left, out, -0.03f),
                         vec2_along(right, out, -piece->depth - FRONT_ROOM), 0),
               TILE_EMPTY) &&
        box_within(room->box, place->low, 0.1f) && box_within(room->box, place->high, 0.1f);
    for (int i = 0; fits && i < room->taken_count; i++) {
        fits = !overlap(*place, room->taken[i]);
    }
    return fits && room->taken_count < MOST_TAKEN;
}

static void paint_piece(const Plate *plate, Piece piece, Box place, Vec2 back) {
    if (overlap(grown(place, 1), box_of_plate(plate))) {
        paint_in_box(plate, &furniture_of(piece)->drawing, place, back);
    }
}

// Warm pools, which stop short of the walls.
static void light_lamps(const Plate *plate, Box box) {
    Vec2 size = vec2_sub(box.high, box.low);
    float radius = float_min(0.62f * float_min(size.x, size.y), 3.5f);
    int count = int_max(1, (int)(float_max(size.x, size.y) / (2.4f * radius)));
    for (int i = 0; radius > 0.8f && i < count; i++) {
        float share = ((float)i + 0.5f) / (float)count;
        Vec2 at = size.x > size.y ? vec2(share, 0.5f) : vec2(0.5f, 1 - share);
        Stroke lamp = {STROKE_HAZE, at, at, radius, 0xffe2ac, 0.17f, false};
        paint_in_box(plate, &(Drawing){&lamp, .count = 1}, box, vec2(0, -1));
    }
}

// A large room has its list again.
static void fit_out(const Plate *plate, const Level *level, const Tilemap *map, Box box,
                    const RoomKind *kind) {
    Vec2 size = vec2_sub(box.high, box.low);
    FurnishedRoom room = {map, .box = box};
    Rng rng = {(uint64_t)round_to_int(10 * box.low.x) * 7919 +
               (uint64_t)round_to_int(10 * box.low.y)};
    bool has_cover = count_tiles(map, grown(box, -0.6f), TILE_LOW, false) > 0;
    keep_ways_clear(&room, level);
    for (int i = 0; i < MAX_FITTINGS * (1 + (int)((size.x + size.y) / 16)); i++) {
        Piece piece = kind->fittings[i % MAX_FITTINGS];
        for (int try = 0;
             piece && try < TRIES && !(has_cover && furniture_of(piece)->depth > SHALLOW); try++) {
            Vec2 out = vec2_compass(4 * (int)rng_between(&rng, 0, 3.99f));
            Vec2 from = vec2_along(on_side(box, out, rng_between(&rng, 0.08f, 0.92f)), out, -1.1f);
            Box place;
            if (fit(&room, furniture_of(piece), from, out, &place)) {
                take(&room, grown(place, 0.06f));
                paint_piece(plate, piece, place, out);
                break;
            }
        }
    }
}

// The block of low tiles that has this one at its top left. False unless it is a small rectangle.
static bool find_block(const Tilemap *map, int x, int y, Box *block) {
    TileBox tiles = {x, y, x, y};
    int most = ceil_to_int(LARGEST_COVER / map->tile_size);
    while (tiles.right - x < most && tilemap_get(map, tiles.right + 1, y) == TILE_LOW) {
        tiles.right++;
    }
    while (tiles.bottom - y < most && tilemap_get(map, x, tiles.bottom + 1) == TILE_LOW) {
        tiles.bottom++;
    }
    *block = box_of_tiles(tiles, map->tile_size);
    Vec2 size = vec2_sub(block->high, block->low);
    return float_min(size.x, size.y) >= 2 * STEP && float_max(size.x, size.y) <= LARGEST_COVER &&
           is_all(map, grown(*block, -map->tile_size / 2), TILE_LOW) &&
           count_tiles(map, grown(*block, map->tile_size / 2), TILE_LOW, false) ==
               (tiles.right - x + 1) * (tiles.bottom - y + 1);
}

// Its back is along its longer side, and to a wall if there is one.
static void paint_cover(const Plate *plate, const Tilemap *map, Box block, const RoomKind *kind) {
    Vec2 size = vec2_sub(block.high, block.low);
    bool is_long = float_max(size.x, size.y) > 1.4f * float_min(size.x, size.y);
    Vec2 back = size.x >= size.y ? vec2(0, -1) : vec2(-1, 0);
    for (int side = 0; side < 4; side++) {
        Vec2 out = vec2_compass(4 * side);
        bool suits = !is_long || vec2_dot(out, back) != 0;
        back =
            suits && tilemap_at(map, vec2_along(on_side(block, out, 0.5f), out, 0.05f)) == TILE_WALL
                ? out
                : back;
    }
    paint_piece(plate, kind->cover[is_long], block, back);
}

// Of rooms that overlap, the last counts, as it does for the floor.
static void paint_covers(const Plate *plate, const Tilemap *map, const LevelObject *const *rooms,
                         int count) {
    Box area = grown(box_of_plate(plate), LARGEST_COVER);
    for (int y = tilemap_index(map, area.low.y); y <= tilemap_index(map, area.high.y); y++) {
        for (int x = tilemap_index(map, area.low.x); x <= tilemap_index(map, area.high.x); x++) {
            Box block;
            if (tilemap_get(map, x, y) != TILE_LOW || tilemap_get(map, x - 1, y) == TILE_LOW ||
                tilemap_get(map, x, y - 1) == TILE_LOW ||
                terrain_low_material(map, x, y, true) != MATERIAL_CRATE ||
                !find_block(map, x, y, &block)) {
                continue;
            }
            int room = count - 1;
            while (room >= 0 && !outline_holds(&rooms[room]->outline, box_centre(block))) {
                room--;
            }
            if (room >= 0) {
                paint_cover(plate, map, block, room_kind_of(rooms[room]));
            }
        }
    }
}

static void furnish_plate(const Plate *plate, const Level *level, const Tilemap *map) {
    const LevelObject *rooms[MOST_ROOMS];
    int count = 0;
    for (const LevelObject *room = level->objects;
         room != END_OF(level->objects, level->object_count) && count < MOST_ROOMS; room++) {
        Box bounds;
        if (room->family != FAMILY_ROOM || room->outline.count == 0) {
            continue;
        }
        outline_bounds(&room->outline, &bounds.low, &bounds.high);
        if (overlap(grown(bounds, LARGEST_COVER), box_of_plate(plate))) {
            rooms[count++] = room;
        }
    }
    for (int i = 0, parts = 0; i < count; i++) {
        const Outline *outline = &rooms[i]->outline;
        const RoomKind *kind = room_kind_of(rooms[i]);
        for (int first = 0; outline->corners == 4 && first < outline->count && kind->fittings[0];
             first += 4) {
            Box box = box_round(outline->points[first], outline->points[first + 2], 0);
            if (overlap(grown(box, 1), box_of_plate(plate)) &&
                vec2_within(box.low, box.high, LARGEST_ROOM) && parts++ < MOST_ROOMS) {
                fit_out(plate, level, map, box, kind);
                light_lamps(plate, box);
            }
        }
    }
    if (count > 0) {
        paint_covers(plate, map, rooms, count);
    }
    scenery_paint(plate, level);
}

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
