// A script's life: starting it, calling it back each tick, and reporting how it fails.
#pragma once

#include "server/world/atlas.h"

const Director *run_director(void);
