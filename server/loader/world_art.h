// Adding a world's art to its Atlas, once the rest is there: each map's own, and art.json, with the
// sprites, portraits and sounds of units, gear, objects and speakers. No run depends on it.
#pragma once

#include "common/os/log.h"
#include "common/os/vfs.h"
#include "server/world/atlas.h"

// `folder` is NULL for a lone map, which has no art.json. Only a fault in that file fails; the rest
// become the atlas's slips, and are logged.
bool world_art_load(Atlas *atlas, Vfs *vfs, const char *folder, const Log *log, Error *error);
