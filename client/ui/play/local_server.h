// The server that solo play and hosting start. Nothing here waits, so it may all be called in a
// frame. It is sortie-server as a child process or, in a browser, a part of the page.
#pragma once

#include "client/core/login.h"
#include "common/net/invitation.h"
#include "common/os/clock.h"
#include "protocol/types/limits.h"

#define SERVER_LOG "server.log" // in the data folder

// As on its command line.
typedef struct LocalServerDesc {
    const char *bind, *port, *world;
    bool is_new_game;
    const char *name, *password; // empty for a game that is not announced, or that has none
    bool is_map;                 // `world` is one map's file
    const char *problems;        // NULL, or a file for them, and then it watches the world
    bool is_for_friends, serves_page, opens_port;
} LocalServerDesc;

typedef enum LocalServerPhase {
    LOCAL_SERVER_STOPPED,
    LOCAL_SERVER_BUSY, // starting or stopping
    LOCAL_SERVER_RUNNING,
} LocalServerPhase;

typedef struct LocalServerStatus {
    LocalServerPhase phase;
    Address bound; // where it listens, once it runs
    Error error;   // why it has stopped, if it never ran
    bool is_port_taken, is_save_in_use, is_save_in_doubt;
} LocalServerStatus;

enum {
    MOST_REQUESTS = 3
};

// A friend who has come with a new key, and been refused their old name.
typedef struct LostName {
    char name[MAX_NAME_BYTES + 1];
    KeyText key;
} LostName;

// What a server for friends has last said of itself. Zeroed until it has.
typedef struct LocalServerNews {
    bool has_come;
    RouterState router;
    Invitations invitations;
    LostName requests[MOST_REQUESTS]; // the latest first
    int request_count;
} LocalServerNews;

typedef struct LocalServer LocalServer;

// It copies what it needs of `desc`.
LocalServer *local_server_start(const LocalServerDesc *desc);

// Once a frame. A server that runs in this process ticks here.
LocalServerStatus local_server_update(LocalServer *server, Micros now);

// The way to it or, for NULL, to whichever server the login names. NULL on failure.
Transport *local_server_dial(LocalServer *server, Login *login, Error *error);

const LocalServerNews *local_server_news(const LocalServer *server);

// Gives that name, and all that goes with it, to that key.
void local_server_grant(LocalServer *server, const LostName *request);

// Begins to save and stop. It may be asked again, or while it is starting.
void local_server_stop(LocalServer *server);

// Only once it has stopped.
void local_server_free(LocalServer *server);
