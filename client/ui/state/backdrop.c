#include "client/ui/state/backdrop.h"

void backdrop_build(Backdrop *backdrop) {
    Level *level = &backdrop->level;
    if (!level->tiles) {
        *level = showpiece_build();
        backdrop->map = tilemap_make(level->width, level->height, level->tile_size, level->tiles);
    }
}

void backdrop_free(Backdrop *backdrop) {
    tilemap_free(&backdrop->map);
    level_free(&backdrop->level);
}
