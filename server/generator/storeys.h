// Dividing each storey of a house into rooms, and building it.
#pragma once

#include "server/generator/town.h"

// Gives each room its depth too.
void storeys_build(Town *town, Lot *lot);
