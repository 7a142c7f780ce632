// Everything that arrives from clients, none of which is trusted.
#pragma once

#include "server/host/state.h"

void inbox_take(Host *host, const NetEvent *event);
