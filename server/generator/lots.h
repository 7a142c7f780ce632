// Where the street, the lots and the houses go. Nothing is painted yet.
#pragma once

#include "server/generator/town.h"

// Gives the town its size too. Upper storeys lie in rows below all the rest.
void lots_lay_out(Town *town);
