// One map being read. tiled.c takes it through the steps; these two files do the two kinds of
// layer.
#pragma once

#include "server/formats/tiled/marks.h"
#include "server/formats/tiled/shapes.h"

typedef struct Reading {
    const char *path;
    const json_t *map;
    Documents documents;
    Tilesets tilesets;
    Layers layers;
    Point tile; // its size in pixels
    double exact_tile_size;
    char *wall_layers; // or NULL

    Level *level;
    uint8_t *object_marks; // by object of the level: the marks that it left
    int64_t shape_budget;
    Buffer cells;
    Error *error;
} Reading;

// tile_layers.c. The first checks every layer's size, and gives the level its own and its origin.
bool tile_layers_measure(Reading *reading, bool infinite);
bool tile_layers_stamp(Reading *reading, const Layer *layer);

// object_layers.c. Objects that turn out to be walls are dropped once that is known.
bool object_layers_stamp(Reading *reading, const Layer *layer);
void object_layers_drop_walls(Reading *reading, unsigned wall_marks);
