// Finding a world's Lua files.
#pragma once

#include "common/base/findings.h"
#include "common/os/vfs.h"
#include "server/world/atlas.h"

bool script_file_is_one(const char *file_name);

// Adds the scripts of the atlas's maps, and the files that those may `require`. In a whole world,
// any other Lua file is a slip.
bool script_files_add(Atlas *atlas, Vfs *vfs, const char *folder, bool is_whole_world,
                      Findings *findings, Error *error);
