// The house that is shown behind the start screen.
#pragma once

#include "protocol/types/level.h"

#define SHOWPIECE_DOOR ((Vec2){20, 12})

// Release it with level_free.
Level showpiece_build(void);
