// Puts furniture in rooms. Low tiles become pieces that suit the room, and others stand along its
// walls, clear of its doorways. Those are only a picture. The same map always gets the same.
#pragma once

#include "client/ui/look/paint.h"
#include "common/map/tilemap.h"
#include "protocol/types/level.h"

void furnish_plate(const Plate *plate, const Level *level, const Tilemap *map);
