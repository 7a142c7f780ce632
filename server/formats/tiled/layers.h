// The tile and object layers of a map, bottom first, each with what its groups hand down to it.
#pragma once

#include "server/formats/tiled/properties.h"

enum {
    MAX_NAMED_LAYERS = 64
};

typedef struct Layer {
    const json_t *node;
    bool has_tiles;            // otherwise objects
    double offset_x, offset_y; // in pixels
    Traits traits;             // `wall` is set by a telling name too
    bool weak;                 // its name suggests walls, but may mean only their artwork
    bool named;                // in the map's wall_layers
} Layer;

// Zeroed is empty. The caller frees `all` whether or not they were read.
typedef struct Layers {
    Layer *all;
    int count;
} Layers;

// `wall_layers` is the map's property, or empty. A name in it that no layer has is an error.
bool layers_read(Layers *layers, const json_t *map, const char *wall_layers, Error *error);

// Old JSON may leave the type out, but then the layer has the telling key.
bool layer_is_of_type(const json_t *node, const char *type, const char *telling_key);
