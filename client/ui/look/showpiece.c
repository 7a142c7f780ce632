#include "client/ui/look/showpiece.h"

#include "common/map/tilemap.h"

#include <assert.h>

#define TILE 0.2f

typedef struct Part {
    const char *name;
    Box box;
} Part;

// clang-format off
static const Part ROOMS[] = {
    {"square", {{0, 12}, {40, 14.6f}}}, {"street", {{0, 14.6f}, {40, 24}}},
    {"kitchen", {{13, 8}, {17, 12}}}, {"bedroom", {{13, 3}, {18, 8}}}, {"bath", {{18, 3}, {21, 7}}},
    {"living", {{17, 7}, {24, 12}}}, {"office", {{21, 3}, {27, 7}}}, {"store", {{24, 7}, {27, 12}}}};
static const Box DOORWAYS[] = {
    {{19.4f, 12}, {20.4f, 12}}, {{17, 9.4f}, {17, 10.4f}}, {{19, 7}, {19.8f, 7}}, {{22, 7}, {22.8f, 7}},
    {{24, 10}, {24, 10.8f}}, {{15.6f, 8}, {16.4f, 8}}};
static const Box WINDOWS[] = {{{14.4f, 12}, {15.6f, 12}}, {{22, 12}, {23, 12}}};
// clang-format on

enum {
    FIRST_INDOORS = 2
};

static void lay(Level *level, Box box, Tile tile) {
    for (int y = round_to_int(box.low.y / TILE); y <= round_to_int(box.high.y / TILE); y++) {
        for (int x = round_to_int(box.low.x / TILE); x <= round_to_int(box.high.x / TILE); x++) {
            level->tiles[y * level->width + x] = (uint8_t)tile;
        }
    }
}

Level showpiece_build(void) {
    Level level = {.name = "showpiece"};
    Error error;
    bool ok = level_set_size(&level, 200, 120, TILE, &error);
    for (int i = 0; ok && i < COUNT_OF(ROOMS); i++) {
        Box box = ROOMS[i].box;
        if (i >= FIRST_INDOORS) {
            lay(&level, box, TILE_WALL);
            lay(&level,
                (Box){vec2_add(box.low, vec2(TILE, TILE)), vec2_sub(box.high, vec2(TILE, TILE))},
                TILE_EMPTY);
        }
        box = (Box){vec2_add(box.low, vec2(TILE / 2, TILE / 2)),
                    vec2_add(box.high, vec2(TILE / 2, TILE / 2))};
        Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
        LevelObject *room =
            level_add_object(&level, "room", ROOMS[i].name, box_centre(box), &error);
        ok = room && level_object_shape(room, (Outline){corners, 4, 4}, &error);
    }
    assert(ok);
    for (int i = 0; i < COUNT_OF(DOORWAYS); i++) {
        lay(&level, DOORWAYS[i], TILE_EMPTY);
    }
    for (int i = 0; i < COUNT_OF(WINDOWS); i++) {
        lay(&level, WINDOWS[i], TILE_LOW);
    }
    return level;
}
