// server/nav: where a body fits on a map, and how it gets from one place to another. Pure.
#pragma once

#include "server/nav/flood.h" // places near a point, in walking order
#include "server/nav/locks.h"
#include "server/nav/nav.h"     // the baked lattice, its regions and its narrow places
#include "server/nav/regions.h" // connected parts of a bit grid
#include "server/nav/route.h"   // a path smoothed into legs that keep to the right
#include "server/nav/search.h"  // shortest paths, a slice at a time
