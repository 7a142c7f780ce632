// common/map: the ground, and what it does to lines and circles. Pure.
#pragma once

#include "common/map/collide.h" // circles against walls and low tiles
#include "common/map/raycast.h" // segments against walls
#include "common/map/tilemap.h" // the tiles
