// Everything that arrives from clients, none of which is trusted.
#pragma once

#include "server/host/state.h"

// Takes in all that has come since the last tick, but for what waits in the inlets.
void inbox_empty(Host *host);
