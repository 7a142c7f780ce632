// Whether a body fits, for a whole row of points at once.
#pragma once

#include "server/nav/nav.h"
#include "server/walkability/rooms.h"

// Sets each of `fits` to what nav_fits says of that point, at far less than the cost of asking.
void fits_mark_row(const Nav *nav, Lattice lattice, int row, uint8_t *fits);
