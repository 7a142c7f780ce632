// The admin socket. A command that takes no time is answered at once, whatever else is going on.
// The slow ones are carried out one at a time.
#pragma once

#include "common/net/invitation.h"
#include "server/host/host.h"

typedef struct Console Console;

// NULL on failure. For the rest, NULL is a server that has no socket.
Console *console_open(const char *path, const Reach *reach, Error *error);
void console_close(Console *console);

// Before each tick.
void console_attend(Console *console, Host *host, Micros now);

// Whether the operator has said `stop`.
bool console_wants_stop(const Console *console);

// Between ticks.
void console_sleep_until(Console *console, Micros time);
