// Loading the maps that the world asks for and destroying those that it has done with, off the
// tick.
#pragma once

#include "server/host/state.h"

// Loads the start map before anyone has come, which shows that it can be played.
bool sites_load_start(Host *host, Error *error);

// Before a step: hands the world the maps that are ready.
void sites_install(Host *host);

// After it: works out what each map's players have in common.
void sites_refresh(Host *host);

// Once the step's events have been dealt with.
void sites_follow_world(Host *host);
// Frees every one, waiting for any that is being built.
void sites_clear(Host *host);
