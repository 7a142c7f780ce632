// /metrics for Prometheus, and /healthz. They are served by a thread of their own, so that they
// still answer when the tick has stalled.
#pragma once

#include "common/net/address.h"
#include "server/host/figures.h"

typedef struct Monitor Monitor;

// NULL on failure. `address` becomes the one that it got.
Monitor *monitor_open(Address *address, Error *error);
void monitor_close(Monitor *monitor); // NULL is none

// Call it after each tick.
void monitor_publish(Monitor *monitor, const Figures *figures);
