// Leading a player through the portals that join the parts of one map, such as its storeys.
#pragma once

#include "protocol/types/level.h"
#include "server/nav/nav.h"

// The first portal on the way with the fewest; or `to`, if it can be walked to or there is no way.
// `arrival` is where that leads.
Vec2 guide_towards(const Level *level, const Nav *nav, Vec2 from, Vec2 to, Vec2 *arrival);
