// server/loader: reading a whole world into an Atlas. A world is a folder of maps in any format
// and, beside them, each optional, scripts, world.json, units.json, loot.json, art.json,
// dialogue/NAME.json and lang/CODE.json. server/formats reads each file.
//
//   loader        which files make the world;  script_files: which of its Lua files run
//   pack          a world as one zip;  starter: a new one, and its Tiled project
//   references    what refers to something that the world does not have;  keys: which items are
//   world_art     the art that players are sent;  map_art: one map's, or a picture of it
#pragma once

#include "common/base/findings.h"
#include "common/os/log.h"
#include "common/os/vfs.h"
#include "protocol/types/level.h"
#include "server/world/atlas.h"
#include <jansson.h>

typedef struct AtlasDesc {
    const char *folder; // or a zip; NULL for none
    // If given, the world is this one map, and only as much of the folder is read as it refers to.
    const Level *only;
    bool follows_portals;        // from that map to others in the folder
    Log log;                     // for what is merely worth knowing about each map
    const json_t *start_objects; // has a list under "objects" to add to the start map; or NULL
    const json_t *units;         // in the shape of units.json, and read after it; or NULL
    Vfs *vfs; // NULL has a whole world opened here, and a lone map read from the disk
} AtlasDesc;

// Fails for a file that cannot be read. Whatever leaves the world playable, such as a portal to
// nowhere, goes to `findings`. Release the atlas whether or not this succeeds.
bool atlas_load(const AtlasDesc *desc, Atlas *atlas, Findings *findings, Error *error);

// The same for `path`, which is a world's folder or zip, a map's file or the word arena. Only these
// read the art too. The second is for a caller that will ask `vfs` what was read.
bool atlas_load_path(const char *path, const Log *log, Atlas *atlas, Findings *findings,
                     Error *error);
bool atlas_load_from(Vfs *vfs, const char *path, const Log *log, Atlas *atlas, Findings *findings,
                     Error *error);

void findings_log(const Findings *findings, const Log *log);
