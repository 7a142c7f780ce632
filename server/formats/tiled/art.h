// What Tiled would draw of a map, as a list.
#pragma once

#include "protocol/types/level.h"
#include "server/formats/art_files.h"

typedef struct TiledArtDesc {
    Bytes text;
    const char *path;
    const Level *level; // as it was read from the same text
    Gathering *gathering;
    // Leaves out the server's squads, their routes, and whatever has the property `art` set to
    // false.
    bool is_for_players;
    int secret_count; // of the level's objects, which come last
    // The hidden layers that a script may show, and then NULL. With no list, layers have no names.
    const char *const *wanted_layers;
} TiledArtDesc;

typedef struct TiledArt {
    ArtList list;
    Box canvas;     // the map and as much more as its layers' offsets need, in whole pixels
    bool has_holes; // a tile layer or an image layer lacks an image
} TiledArt;

// Hidden objects and unwanted layers are left out, with the images that only they use. Release the
// list whether or not this succeeds.
bool tiled_read_art(const TiledArtDesc *desc, TiledArt *art, Error *error);
