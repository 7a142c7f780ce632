// All that is out of doors: the street, the lots, their fences, and water.
#pragma once

#include "server/generator/town.h"

// On a map that is all wall.
void grounds_lay(Town *town);
