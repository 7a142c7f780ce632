// All of a server's sockets: for players and browsers, for the operator, and to the router.
#pragma once

#include "common/net/invitation.h"
#include "server/service/settings.h"

typedef struct Ports Ports;

// Opens those that need no game, and sets `settings->host.transport`, which is to be destroyed
// before they are closed. `reach` is kept up to date. NULL on failure.
Ports *ports_open(ServerSettings *settings, Reach *reach, Error *error);

// The rest, once there is a game, and `reach` has its key.
bool ports_go_live(Ports *ports, Error *error);

// Where the page is served, as a link. Empty if it is not.
Path ports_page_link(const Ports *ports);

// For the rest, NULL is a server that has no sockets.

// Returns whether the operator has said `stop`.
bool ports_before_tick(Ports *ports, Host *host, Micros now);
void ports_after_tick(Ports *ports, Host *host, Micros now);
void ports_sleep_until(Ports *ports, Micros time);

// The first comes before the host is destroyed, and the second after.
void ports_close_console(Ports *ports);
void ports_close(Ports *ports);
