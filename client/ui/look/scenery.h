// `scenery` objects: cars, containers and the like, each a drawing that stretches over its shape.
#pragma once

#include "client/ui/look/paint.h"
#include "protocol/types/level.h"

// False unless it is scenery with a shape, and a style that has a drawing.
bool scenery_bounds(const LevelObject *object, Box *box);

void scenery_paint(const Plate *plate, const Level *level);
