// The events that are sent reliably, each to those who may know of it.
#pragma once

#include "server/host/core.h"

// Those of the player's map in this tick. One who lacks the map gets only what needs none. Those
// that are for everyone in sight are put in `later`, which goes ahead of any that cannot wait.
void events_send(HostCore *core, int seat, const Instance *instance, const Sight *sight,
                 bool has_map, Buffer *later);

// If one of the world's own events is a find, tells the finder's side.
void events_tell_friends(HostCore *core, const Event *event);
