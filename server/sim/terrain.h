// Ground that changes: tiles, solid objects, and the layers of the picture. Paths, regions and
// sight follow at once, and nobody is left inside a wall.
#pragma once

#include "server/sim/types.h"

// "floor", "wall" or "low". NULL leaves it as it is.
bool tile_read(const char *word, Tile *tile, Error *error);

void terrain_close(Sim *sim);
// Among rivals, a side learns of a tile only by seeing it.
void terrain_be_seen(Sim *sim);
void terrain_reset(Sim *sim); // to what the map has

// Each fails, changing nothing, at the limit of changed tiles, or if the map cannot be baked.
bool sim_set_tile(Sim *sim, int x, int y, Tile tile, Error *error);
bool sim_set_tiles(Sim *sim, TileBox box, Tile tile, Error *error);
bool sim_set_tiles_under(Sim *sim, const LevelObject *area, Tile tile, Error *error);
// After an object, which had that body, has changed.
void terrain_follow_object(Sim *sim, int object, Obstacle before);
// For what cannot be patched in, such as a door. It costs as much as loading the map.
bool terrain_bake_again(Sim *sim, Error *error);

bool sim_show_layer(Sim *sim, const char *name, bool is_shown); // false past MAX_ART_LAYERS

typedef struct KnownTile {
    int x, y;
    Tile now, drawn;
} KnownTile;

// Those that have changed, by their place among them. Past the last layer, there is no name.
int sim_changed_tile_count(const Sim *sim);
KnownTile sim_changed_tile(const Sim *sim, int index, int side);
const char *sim_changed_layer(const Sim *sim, int index, bool *is_shown);
