#include "server/generator/generator.h"

#include "common/base/alloc.h"
#include "server/generator/furniture.h"
#include "server/generator/grounds.h"
#include "server/generator/lots.h"
#include "server/generator/plot.h"
#include "server/generator/storeys.h"

#include <string.h>

bool generator_try(const Recipe *recipe, int attempt, Level *level) {
    Town *town = ALLOC(Town, 1);
    *level = (Level){0};
    town->recipe = recipe;
    town->level = level;
    town->rng = (Rng){(uint64_t)attempt << 32 | recipe->seed};
    lots_lay_out(town);
    town->cells = ALLOC(uint8_t, town->width * town->height);
    level_set_size(level, TILES_A_CELL * town->width, TILES_A_CELL * town->height, TOWN_TILE,
                   &(Error){0});
    memset(level->tiles, TILE_WALL, (size_t)level->width * (size_t)level->height);
    town_add(level, "spawn", "", cell_centre(town->start));
    grounds_lay(town);
    for (int i = 0; i < town->lot_count; i++) {
        storeys_build(town, &town->lots[i]);
    }
    if (!town->has_failed) {
        plot_write(town);
        furniture_place(town);
    }
    bool is_made = !town->has_failed;
    FREE_ALL(town->cells, town);
    return is_made;
}
