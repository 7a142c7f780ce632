// Building a house from its floor plans.
#pragma once

#include "server/generator/town.h"

// Gives each room its depth too.
void storeys_build(Town *town, Lot *lot);
