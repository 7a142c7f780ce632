#include "server/formats/map/arena.h"

#include "common/map/tilemap.h"

enum {
    SIDE = 48
};

// Columns and rows, inclusive. Later blocks are laid over earlier ones.
typedef struct TileBlock {
    Tile tile;
    int left, right, top, bottom;
} TileBlock;

static const TileBlock BLOCKS[] = {
    {TILE_WALL, 0, 47, 0, 47},    // the perimeter,
    {TILE_EMPTY, 2, 45, 2, 45},   // two tiles thick
    {TILE_WALL, 2, 45, 13, 15},   // the wall below the north room
    {TILE_EMPTY, 10, 11, 13, 15}, // passage A
    {TILE_EMPTY, 30, 31, 13, 15}, // passage B
    {TILE_WALL, 12, 14, 20, 44},  // the west wall
    {TILE_EMPTY, 12, 14, 30, 31}, // and its passage
    {TILE_WALL, 38, 40, 18, 40},  // the east wall
    {TILE_EMPTY, 38, 40, 27, 28}, // and its passage
    {TILE_WALL, 25, 26, 35, 36},  // the block
    {TILE_WALL, 18, 21, 19, 19},  // stubs, from here on
    {TILE_WALL, 33, 33, 31, 34},  {TILE_WALL, 18, 18, 35, 38}, {TILE_WALL, 29, 32, 41, 41},
    {TILE_WALL, 2, 4, 35, 35},    {TILE_WALL, 21, 21, 2, 5},   {TILE_WALL, 44, 45, 34, 34},
};

// They are scattered on purpose, to break lines of sight and force detours.
static const struct {
    int x, y;
} PILLARS[] = {
    {6, 6},   {15, 8},  {25, 8},  {35, 6},  {36, 10}, {41, 5},            // the north room
    {27, 19}, {34, 22}, {32, 26}, {18, 26}, {23, 31}, {22, 41}, {34, 38}, // the central ground
    {6, 20},  {8, 28},  {5, 41},  {43, 22}, // beyond the west and east walls
};

static const Vec2 TARGETS[] = {
    {24.5f, 20.5f}, {28.5f, 23.5f}, {28.5f, 29.5f},
    {19.5f, 29.5f}, {19.5f, 23.5f},                 // round the start
    {29.5f, 7.5f},  {31.5f, 7.5f},  {29.5f, 10.5f}, // facing passage B
    {5.5f, 25.5f},  {6.5f, 31.5f},  {8.5f, 38.5f},  // beyond the west wall
    {43.5f, 27.5f},                                 // beyond the east wall
};

Level arena_build(void) {
    Level level = {.name = ARENA_NAME};
    Error impossible;
    level_set_size(&level, SIDE, SIDE, 1, &impossible);
    for (const TileBlock *block = BLOCKS; block < BLOCKS + COUNT_OF(BLOCKS); block++) {
        for (int y = block->top; y <= block->bottom; y++) {
            for (int x = block->left; x <= block->right; x++) {
                level.tiles[y * SIDE + x] = (uint8_t)block->tile;
            }
        }
    }
    for (int i = 0; i < COUNT_OF(PILLARS); i++) {
        level.tiles[PILLARS[i].y * SIDE + PILLARS[i].x] = TILE_WALL;
    }
    level_add_object(&level, "spawn", "", vec2(24, 26), &impossible);
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        level_add_object(&level, "target", "", TARGETS[i], &impossible);
    }
    return level;
}
