// A run's ticks as JSON.
#pragma once

#include "protocol/codec/json_lines.h"
#include "server/world/world.h"

// Adds the last step's events to a list that is open.
void trace_events(Buffer *out, const World *world);

// Those that the stdio bridge would tell that squad's player of, a line each.
void trace_events_for(Buffer *out, const World *world, int squad);

// One whole object: the state after the last step, with no fog.
void trace_tick(Buffer *out, const World *world);
