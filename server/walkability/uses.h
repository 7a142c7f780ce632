// Whether a flood gets to where an object can be used.
#pragma once

#include "server/walkability/survey.h"

// True of an object that has no use, such as a prop.
bool uses_can_reach(const Survey *survey, const LevelObject *object);
