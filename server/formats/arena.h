// The arena: a 48x48 training ground with twelve targets, built by code with no randomness.
#pragma once

#include "protocol/types/level.h"

// Release with level_free.
Level arena_build(void);
