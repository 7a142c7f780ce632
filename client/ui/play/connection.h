// The way to a server, which may be one that the client has started for itself.
#pragma once

#include "client/core/login.h"
#include "common/os/child.h"

typedef struct Connection {
    LoginDesc wished; // on the command line
    Login login;
    Transport *transport; // NULL while there is no game, and in a replay
    Child server;
    bool is_leaving;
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

// Begins to say goodbye. Call the second once a frame until it is true, and then close.
void connection_leave(Connection *connection, Session *session);
bool connection_has_left(Connection *connection, Session *session, Micros now);

// It waits for nothing but the client's own server, if there is one, to stop.
void connection_close(Connection *connection);
