// A mission's map while it is made. All is laid out in whole cells, and a wall or a fence takes the
// first row or column of tiles of the cells that it runs along.
#pragma once

#include "common/base/rng.h"
#include "common/map/tilemap.h"
#include "protocol/types/level.h"
#include "protocol/types/status.h"

typedef enum MissionGoal {
    GOAL_ANY, // the seed decides
    GOAL_CLEAR,
    GOAL_RESCUE,
    GOAL_SEIZE,
    GOAL_HOLD,
    GOAL_COUNT,
} MissionGoal;

typedef enum Difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
} Difficulty;

typedef enum Duty {
    DUTY_GUARD,   // in a room
    DUTY_PATROL,  // along the street
    DUTY_LOOKOUT, // before the door
    DUTY_RESERVE, // comes when it is called
    DUTY_BOSS,    // with whatever the mission is about
    DUTY_COUNT,
} Duty;

enum {
    MAX_SCALED_SQUADS = 8
};

extern const char *const GOAL_NAMES[GOAL_COUNT];
extern const char *const DIFFICULTY_NAMES[DIFFICULTY_COUNT];
extern const char *const DUTY_NAMES[DUTY_COUNT];

// All that a generated mission depends on. It owns none of its text.
typedef struct Recipe {
    uint32_t seed;
    MissionGoal goal;
    Difficulty difficulty;
    // For each duty, hostiles' `units` with ; between, the weakest first. NULL for the usual.
    const char *rosters[DUTY_COUNT];
    const char *supplies; // a chest's `loot`; NULL for the usual
    int most_squads;      // more hostiles wait for the flags squads2, squads3 and so on, up to this
} Recipe;

// Never GOAL_ANY: seeds take the goals in turn.
MissionGoal recipe_goal(const Recipe *recipe);

enum {
    TILES_A_CELL = 4,
    MAX_LOTS = 16,
    MAX_STOREYS = 3,
    MAX_CHAMBERS = 32,
    MAX_DOORWAYS = 2 * MAX_CHAMBERS,
    STAIRWELL = 0, // the first room of every storey
    OUTSIDE = -1,
};
#define TOWN_TILE (1.0f / (float)TILES_A_CELL)

typedef struct Plot {
    int x, y, width, height;
} Plot;

// Clockwise.
typedef enum Edge {
    EDGE_NORTH,
    EDGE_EAST,
    EDGE_SOUTH,
    EDGE_WEST,
    EDGE_COUNT,
} Edge;

// What a piece of ground is for.
typedef enum Usage {
    USAGE_STAIRS,
    USAGE_LOBBY,
    USAGE_CORRIDOR,
    USAGE_LIVING,
    USAGE_KITCHEN,
    USAGE_BEDROOM,
    USAGE_BATH,
    USAGE_OFFICE,
    USAGE_STORE,
    USAGE_DEPOT,
    USAGE_SHOP,
    USAGE_STREET,
    USAGE_YARD,
    USAGE_GARDEN,
    USAGE_SQUARE,
    USAGE_COUNT,
} Usage;

typedef enum Style {
    STYLE_NONE, // nothing is built there
    STYLE_HOUSE,
    STYLE_FLATS,
    STYLE_OFFICES,
    STYLE_DEPOT,
    STYLE_SHOP,
} Style;

typedef struct Chamber {
    Plot plot;
    Usage usage;
    int flat;  // zero for a room that is everyone's
    int depth; // doors between it and the way in
    bool is_taken, is_guarded;
} Chamber;

typedef struct DoorSpot {
    int object;
    int rooms[2]; // the second may be OUTSIDE
} DoorSpot;

typedef struct Storey {
    Plot plot;
    Chamber rooms[MAX_CHAMBERS];
    DoorSpot doors[MAX_DOORWAYS];
    int room_count, door_count;
} Storey;

typedef struct Lot {
    Plot plot;
    Edge front;
    Usage usage;
    Style style;
    bool has_room_for_fence;
    bool is_mirrored, is_flipped; // its house's plan, along its length and across it
    int storey_count;
    Storey storeys[MAX_STOREYS];
} Lot;

typedef enum CellUse {
    CELL_FREE,
    CELL_KEPT, // clear, for a way or a post
    CELL_FILLED,
} CellUse;

typedef struct Town {
    const Recipe *recipe;
    Level *level;
    Rng rng;
    int width, height;
    uint8_t *cells; // a CellUse each
    Plot street, water;
    bool has_canal; // the water runs down the street, and has bridges
    Cell start, far_end;
    Lot lots[MAX_LOTS];
    int lot_count;
    Lot *target;
    int post_count;
    bool has_failed;
} Town;

typedef struct TownLabel {
    char text[64];
} TownLabel;

TownLabel label_of(const char *format, ...) PRINTF_LIKE(1);

static inline Plot plot_grown(Plot plot, int margin) {
    return (Plot){plot.x - margin, plot.y - margin, plot.width + 2 * margin,
                  plot.height + 2 * margin};
}

static inline bool plot_holds(Plot plot, Cell cell) {
    return cell.x >= plot.x && cell.y >= plot.y && cell.x < plot.x + plot.width &&
           cell.y < plot.y + plot.height;
}

static inline Cell plot_middle(Plot plot) {
    return (Cell){plot.x + plot.width / 2, plot.y + plot.height / 2};
}

static inline Plot plot_of_cell(Cell cell) {
    return (Plot){cell.x, cell.y, 1, 1};
}

static inline TileBox plot_tiles(Plot plot) {
    return (TileBox){TILES_A_CELL * plot.x, TILES_A_CELL * plot.y,
                     TILES_A_CELL * (plot.x + plot.width) - 1,
                     TILES_A_CELL * (plot.y + plot.height) - 1};
}

static inline Edge edge_turned(Edge edge, int quarters) {
    return (Edge)(((int)edge + quarters) % EDGE_COUNT);
}

static inline int edge_length(Plot plot, Edge edge) {
    return edge % 2 ? plot.height : plot.width;
}

// The cells just outside an edge, from so far along it; and the tiles of a wall between.
Plot edge_outside(Plot plot, Edge edge, int along, int length);
TileBox edge_tiles(Plot plot, Edge edge, int along, int length);

// From `least` to `most`, inclusive.
int town_roll(Town *town, int least, int most);
bool town_chance(Town *town, int percent);

// What is off the map is left out, and counts as wall and as filled.
void town_paint(Town *town, TileBox tiles, Tile tile);
void town_paint_floor(Town *town, TileBox tiles, Tile tile); // only over floor
bool town_is_floor(const Town *town, Plot plot);
void town_mark(Town *town, Plot plot, CellUse use); // never to an earlier use
CellUse town_most_used(const Town *town, Plot plot);

// A cell of the plot that is not filled, and as near to `wanted` as may be. It is then kept clear.
Vec2 town_find_footing(Town *town, Plot plot, Cell wanted);

// The pointer is good until the next object is added. A NULL value sets nothing.
LevelObject *town_add(Level *level, const char *type, const char *name, Vec2 at);
LevelObject *town_add_box(Level *level, const char *type, const char *name, Box box);
void town_set(LevelObject *object, const char *property, const char *value);

// Its name says its usage, by which the window chooses a floor.
LevelObject *town_add_room(Level *level, const char *prefix, Plot plot, Usage usage);
