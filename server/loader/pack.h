// A world as one zip: the files that it uses, wherever they lie, and its readme and licence.
// Nothing else in its folder goes in, so no save or key is given away.
#pragma once

#include "common/base/error.h"

// The zip appears only once it has been read back, and is the same world.
bool pack_world(const char *world, const char *zip, Error *error);
