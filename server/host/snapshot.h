// Fitting what one player sees into one datagram.
#pragma once

#include "server/host/state.h"

void snapshot_send(Host *host, int seat, Site *site, const Sight *sight);
