// A script's table as an object's properties, checked as those in a map's file are.
#pragma once

#include "server/script/api/call.h"

// On success, the caller owns `object`.
bool properties_make(const Call *call, const json_t *desc, LevelObject *object);
bool properties_change(const Call *call, const json_t *changes, const LevelObject *old,
                       LevelObject *object);
