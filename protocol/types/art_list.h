// What to draw and to play, as data. A map has one list, of its layers; a world has another, of the
// looks of its units, gear, objects and speakers. A list names its files by their content alone.
// Places and sizes are in the map's pixels, from its top left corner.
#pragma once

#include "common/base/alloc.h"
#include "common/base/box.h"
#include "common/base/error.h"
#include "common/base/hash.h"

enum {
    MAX_ART_FILE_BYTES = 16 << 20,
    MAX_WORLD_ART_BYTES = 48 << 20, // which a recording can take at once
    MAX_IMAGE_SIDE = 8192,
    MAX_IMAGE_PIXELS = 16 << 20,
    MAX_SOUND_SAMPLES = 10 * 44100, // ten seconds
    MAX_LOOP_SAMPLES = 300 * 44100, // five minutes
    ART_FILES_AT_ONCE = 16,         // that a client may ask for

    // In one list
    MAX_ART_FILES = 4096,
    MAX_ART_PIXELS = 64 << 20, // a sound's samples count too
    MAX_ART_TILES = 65536,
    MAX_TILE_FRAMES = 256,
    MAX_ART_FRAMES = 262144,
    MAX_FRAME_MS = 3600000,
    MAX_ART_LAYERS = 256,
    MAX_ART_NAMES = 4096,
    MAX_LAYER_SIDE = 4096,
    MAX_ART_CELLS = 16 << 20,
    MAX_ART_PIECES = 65536,
    MAX_ART_LOOKS = 4096,

    NO_ART = -1,
};

#define FARTHEST_PIXEL 16777216.0f
#define LEAST_LOOK_SIZE 0.05f
#define MOST_LOOK_SIZE 16.0f
#define NO_TINT 0xffffffffu

// A cell is zero, or one more than a tile's number, with these. The last is applied first.
#define CELL_FLIPS_X 0x80000000u
#define CELL_FLIPS_Y 0x40000000u
#define CELL_TRANSPOSES 0x20000000u
#define CELL_FLIPS (CELL_FLIPS_X | CELL_FLIPS_Y | CELL_TRANSPOSES)

// The numbers of these three enums are part of the protocol.
typedef enum ArtKind {
    ART_IMAGE,
    ART_SOUND,
    ART_LIST,
} ArtKind;

typedef enum LookSubject {
    LOOK_UNIT,
    LOOK_GEAR, // weapons and items
    LOOK_OBJECT,
    LOOK_SPEAKER,
    LOOK_PICTURE, // for a panel
    LOOK_SOUND,
    LOOK_LOOP,
} LookSubject;

typedef enum LookRole {
    ROLE_SPRITE,
    ROLE_WALK,
    ROLE_DOWN,
    ROLE_USED,
    ROLE_PORTRAIT,
    ROLE_SOUND,
    ROLE_COUNT,
} LookRole;

// Zeroed is none.
typedef struct ArtFile {
    Digest digest;
    uint32_t size;
    uint32_t kind;          // an ArtKind
    uint32_t width, height; // of an image; a sound is its samples by one
} ArtFile;

// A part of an image.
typedef struct ArtTile {
    uint32_t file, x, y, width, height;
    Vec2 shift, size; // in a cell, it is drawn this large, this far from the bottom left corner
    int first_frame, frame_count;
} ArtTile;

typedef struct ArtFrame {
    int tile;
    int ends_ms; // from the start of the animation
} ArtFrame;

// A tile that is placed freely, stretched over a parallelogram.
typedef struct ArtPiece {
    uint32_t cell;
    Vec2 corner, across, down;
    uint32_t object; // one more than the number of the game's object that it shows, or zero
    uint32_t facing; // that object's, when it looks as it was drawn
} ArtPiece;

// Of a layer or a group in a map's file.
typedef struct LayerName {
    const char *text;
    bool is_shown; // until a script says otherwise
} LayerName;

// A grid of cells, and then pieces. Either may be empty.
typedef struct ArtLayer {
    bool is_over;  // the soldiers
    uint32_t tint; // 0xRRGGBBAA, by which its pixels are multiplied
    Vec2 corner, cell_size;
    uint32_t width, height;
    bool goes_left, goes_up; // the order in which its cells are drawn
    uint32_t *cells;         // row by row
    int first_piece, piece_count;
    int first_name, name_count; // its own and its groups'; it shows if they all do
} ArtLayer;

typedef struct Look {
    uint32_t subject, role;
    const char *name;
    uint32_t number; // of a file for a sound, and otherwise of a tile
    float size;      // its width, in units
    bool turns;      // with whoever it shows; it is drawn facing right
} Look;

// Owns all that it points to. Zeroed is empty; release with art_list_free.
typedef struct ArtList {
    Vec2 pixels_per_unit;
    ArtFile *files;
    ArtTile *tiles;
    ArtFrame *frames;
    ArtLayer *layers; // bottom first
    ArtPiece *pieces;
    Look *looks;
    LayerName *names;
    int file_count, tile_count, frame_count, layer_count, piece_count, look_count, name_count;
    int64_t bytes, pixels, cells; // so far
} ArtList;

void art_list_free(ArtList *list);

// Each refuses what breaks a limit or refers to something that the list does not have yet. So a
// list that was made by these alone is safe to draw, whoever wrote it.
bool art_list_add_file(ArtList *list, const ArtFile *file, Error *error);
// `frames` is `tile.frame_count` pairs: an earlier tile, and the milliseconds that it is shown.
bool art_list_add_tile(ArtList *list, ArtTile tile, const int32_t *frames, Error *error);
// Its cells start empty.
bool art_list_add_layer(ArtList *list, ArtLayer layer, Error *error);
bool art_list_add_piece(ArtList *list, ArtPiece piece, Error *error); // to the last layer
bool art_list_add_name(ArtList *list, LayerName name, Error *error);  // likewise, and copies it
bool art_list_add_look(ArtList *list, Look look, Error *error);       // copies the name

static inline bool art_list_has_cell(const ArtList *list, uint32_t cell) {
    return (cell & ~CELL_FLIPS) - 1 < (uint32_t)list->tile_count;
}

// The tile that stands for `tile` at that moment.
const ArtTile *art_list_frame(const ArtList *list, const ArtTile *tile, int64_t time_ms);

// Ignores the name's case. NULL if there is none.
const Look *art_list_find_look(const ArtList *list, LookSubject subject, const char *name,
                               LookRole role);
