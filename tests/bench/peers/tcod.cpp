#include "tests/bench/peers/peers.h"

#include <cmath>
#include <libtcod/fov.h>
#include <libtcod/path.h>

struct Tcod {
    TCOD_Map *map;
    TCOD_path_t path;
};

Tcod *tcod_create(PeerGrid grid) {
    TCOD_Map *map = TCOD_map_new(grid.width, grid.height);
    for (int i = 0; i < grid.width * grid.height; i++) {
        TCOD_map_set_properties(map, i % grid.width, i / grid.width, true, grid.tiles[i] == 0);
    }
    return new Tcod{map, TCOD_path_new_using_map(map, std::sqrt(2.0f))};
}

void tcod_destroy(Tcod *tcod) {
    TCOD_path_delete(tcod->path);
    TCOD_map_delete(tcod->map);
    delete tcod;
}

double tcod_find_path(Tcod *tcod, int from_x, int from_y, int to_x, int to_y) {
    if (!TCOD_path_compute(tcod->path, from_x, from_y, to_x, to_y)) {
        return INFINITY;
    }
    double length = 0;
    for (int step = 0, x, y; step < TCOD_path_size(tcod->path); step++, from_x = x, from_y = y) {
        TCOD_path_get(tcod->path, step, &x, &y);
        length += std::hypot(x - from_x, y - from_y);
    }
    return from_x == to_x && from_y == to_y ? length : INFINITY;
}
