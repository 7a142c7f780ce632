// Generated maps of rooms, and mazes.
#include "tests/support/stage.h"

typedef struct Plan {
    Level level;
    int rooms, pitch, door;
    Rng rng;
} Plan;

// Opens the wall between room (x, y) and the one to its right or below it.
static void cut_door(Plan *plan, int x, int y, bool below) {
    int offset = 1 + rng_below(&plan->rng, plan->pitch - plan->door);
    for (int i = offset; i < offset + plan->door; i++) {
        int column = below ? x * plan->pitch + i : (x + 1) * plan->pitch;
        int row = below ? (y + 1) * plan->pitch : y * plan->pitch + i;
        plan->level.tiles[row * plan->level.width + column] = TILE_EMPTY;
    }
}

// A depth-first walk, which gives long winding corridors and no loops.
static void cut_maze(Plan *plan) {
    int count = plan->rooms * plan->rooms;
    int *stack = ALLOC(int, count);
    bool *seen = ALLOC(bool, count);
    seen[0] = true;
    for (int depth = 1; depth > 0;) {
        int x = stack[depth - 1] % plan->rooms;
        int y = stack[depth - 1] / plan->rooms;
        int first = rng_below(&plan->rng, 4);
        int was = depth;
        for (int i = 0; i < 4 && depth == was; i++) {
            int nx = x + (int)vec2_compass(4 * (first + i)).x;
            int ny = y + (int)vec2_compass(4 * (first + i)).y;
            if (nx >= 0 && ny >= 0 && nx < plan->rooms && ny < plan->rooms &&
                !seen[ny * plan->rooms + nx]) {
                cut_door(plan, int_min(x, nx), int_min(y, ny), ny != y);
                seen[stack[depth++] = ny * plan->rooms + nx] = true;
            }
        }
        depth -= depth == was;
    }
    free(stack);
    free(seen);
}

Level level_of_rooms(int rooms, int room, int door, bool maze, uint64_t seed) {
    Plan plan = {
        .level.name = "rooms", .rooms = rooms, .pitch = room + 1, .door = door, .rng = {seed}};
    int side = rooms * plan.pitch + 1;
    Error error;
    assert_true(level_set_size(&plan.level, side, side, 1, &error));
    for (int i = 0; i < side * side; i++) {
        plan.level.tiles[i] =
            i % side % plan.pitch && i / side % plan.pitch ? TILE_EMPTY : TILE_WALL;
    }
    if (maze) {
        cut_maze(&plan);
    }
    for (int i = 0; !maze && i < rooms * (rooms - 1); i++) {
        cut_door(&plan, i / rooms, i % rooms, false);
        cut_door(&plan, i % rooms, i / rooms, true);
    }
    return plan.level;
}
