// The way to a server, which may be one that the client has started for itself. Opening and closing
// each take several frames, so that no frame waits for a process or for a name to be looked up.
#pragma once

#include "client/core/login.h"
#include "client/ui/play/local_server.h"

// Zeroed is closed.
typedef struct Connection {
    LoginDesc options; // from the command line
    Login login;
    Transport *transport; // NULL while there is no game, and in a replay
    struct LoginJob *opening;
    LocalServer *server;             // until it has stopped
    LocalServerStatus server_status; // as of the last update
    bool is_own_server, is_leaving;
} Connection;

typedef enum ConnectionChange {
    CONNECTION_UNCHANGED,
    CONNECTION_OPENED,
    CONNECTION_SERVER_FAILED, // and so it is closed, as it is by the next
    CONNECTION_LOGIN_FAILED,
    CONNECTION_LEFT, // close it now
} ConnectionChange;

// With `own`, it starts that server and joins it, whatever address `desc` has. An empty password
// leaves that of `desc`. Everything is copied but the paths.
void connection_open(Connection *connection, const LoginDesc *desc, const char *password,
                     const LocalServerDesc *own);

// Once a frame. `error` is set if something has failed.
ConnectionChange connection_update(Connection *connection, Session *session, Micros now,
                                   Error *error);

// Whether it is between open and closed.
static inline bool connection_is_busy(const Connection *connection) {
    return connection->opening || connection->is_leaving ||
           (connection->server && !connection->transport);
}

// Begins to say goodbye.
void connection_leave(Connection *connection, Session *session);

// Not while it is opening. A server of its own goes on stopping in the updates that follow.
void connection_close(Connection *connection);
