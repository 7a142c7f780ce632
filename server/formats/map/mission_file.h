// A generated mission written out as a world's folder, which Tiled can edit.
#pragma once

#include "protocol/types/level.h"

// Writes world.json, NAME.tmj and NAME.lua. It makes the folder if need be, and refuses one that
// has any world in it but a generated one.
bool mission_save(const Level *level, const char *about, const char *folder, Error *error);
