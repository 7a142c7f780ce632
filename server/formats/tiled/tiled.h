// Maps from the Tiled editor, TMX and JSON, as saved by any version and for any game.
//
//   documents   the files as trees in the shape of Tiled's JSON;  parse: from either syntax
//   node        their fields and custom properties, in all their spellings
//   tilesets    what each gid means
//   layers      the tree of groups as a list, and a layer's tiles from any encoding
//   objects     an object with its template and its tile filled in;  shapes: the tiles under it
//   marks       the wall rule;  stamping: each layer's marks and objects, put onto the level
//   art         what is to be drawn, which is read apart from all that
//   project     what Tiled is told of Sortie's objects
#pragma once

#include "common/base/alloc.h"
#include "common/os/vfs.h"
#include "protocol/types/level.h"

// Whether it starts as XML or JSON does.
bool tiled_is_likely(Bytes text);

// Whether such a text is meant as a map, and not as a tileset, a template or anything else.
bool tiled_is_map(Bytes text);

// Fills an empty level, which the caller frees whether or not this succeeds. Tilesets and templates
// are read from beside `path`.
bool tiled_read(Vfs *vfs, Bytes text, const char *path, Level *level, Error *error);
