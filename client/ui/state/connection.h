// The way to a server, which may be one that the client has started for itself.
#pragma once

#include "client/core/login.h"
#include "common/os/child.h"

typedef struct Connection {
    LoginDesc wished; // on the command line
    Login login;
    Transport *transport; // NULL while there is no game, and in a replay
    Child server;
} Connection;

// As on its command line.
typedef struct ServerWishes {
    const char *bind, *port, *world;
    bool is_new_game;
    const char *announced_name; // NULL if it is not to be announced
    const char *password;       // empty for none
} ServerWishes;

#define SERVER_LOG "server.log" // in the data folder

// It runs until the connection is closed. `bound` is told where it listens.
bool connection_start_server(Connection *connection, ServerWishes wishes, Address *bound,
                             Error *error);

// On failure it is closed.
bool connection_open(Connection *connection, const LoginDesc *desc, Error *error);

// Waits until `session` has taken its leave, and the client's own server has stopped.
void connection_close(Connection *connection, Session *session);
