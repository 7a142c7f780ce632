// Chat and pings, each to those who may hear it.
#pragma once

#include "server/host/core.h"

// A `say` or a `ping`.
void chat_pass_on(HostCore *core, int seat, const Message *message);
// To the players here, from someone on another server who is of that side.
void chat_pass_on_from_afar(HostCore *core, const Chat *chat, int side);
