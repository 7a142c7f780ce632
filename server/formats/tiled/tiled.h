// Maps from the Tiled editor, TMX and JSON, as saved by any version and for any game.
//
//   documents   the files as trees in the shape of Tiled's JSON;  parse: from either syntax
//   properties  custom properties, in all their spellings
//   tilesets    what each gid means
//   layers      the tree of groups as a list, and what names and properties say about walls
//   cells       a layer's tiles, from any encoding
//   objects     an object with its template and its tile filled in;  shapes: the tiles under it
//   marks       the wall rule
//   art         what is to be drawn, which is read apart from all that
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"
#include "server/formats/tiled/reading.h"

// Where squads start on a map with no spawn, when its rooms lie in a void where nothing is painted.

// For a level whose tiles are settled. It leaves the start zero if there is no such void.
void start_find(const TiledReading *reading);

// Whether it starts as XML or JSON does.
bool tiled_is_likely(Bytes text);

// Whether such a text is meant as a map, and not as a tileset, a template or anything else.
bool tiled_is_map(Bytes text);

// Fills an empty level, which the caller frees whether or not this succeeds. Tilesets and templates
// are read from beside `path`.
bool tiled_read(Bytes text, const char *path, Level *level, Error *error);
