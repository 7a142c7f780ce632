// Crates, tables and trees. No piece touches another, so none can close a way.
#pragma once

#include "server/generator/town.h"

// A cell of the room for something that stands, such as a chest: as far from its doors as may be.
Vec2 furniture_find_nook(Town *town, Plot room);

void furniture_place(Town *town);
