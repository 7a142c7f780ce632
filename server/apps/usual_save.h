// Which save in the data folder is a world's, when none is given.
#pragma once

#include "common/os/path.h"
#include "server/host/desc.h"

// A shipped world's is known by its name. Any other has a label beside its save that says where the
// world was, and what it was like; so two of one name have a save each, and one that is moved is
// found again. If that cannot be told for sure it fails, unless the game is to be new.
bool usual_save_find(const HostDesc *host, const char *shipped, bool is_new_game, Path *path,
                     Error *error);
