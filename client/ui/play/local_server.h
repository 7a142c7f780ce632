// The server that solo play and hosting start. Nothing here waits, so it may all be called in a
// frame. A build links one implementation: local_server.c runs sortie-server as a child process.
#pragma once

#include "common/net/address.h"
#include "common/os/clock.h"

#define SERVER_LOG "server.log" // in the data folder

// As on its command line.
typedef struct LocalServerDesc {
    const char *bind, *port, *world;
    bool is_new_game;
    const char *name, *password; // empty for a game that is not announced, or that has none
    bool is_map;                 // `world` is one map's file
    const char *problems;        // NULL, or a file for them, and then it watches the world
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

typedef struct LocalServer LocalServer;

// It copies what it needs of `desc`.
LocalServer *local_server_start(const LocalServerDesc *desc);

// Once a frame. A server that runs in this process ticks here.
LocalServerStatus local_server_update(LocalServer *server, Micros now);

// Begins to save and stop. It may be asked again, or while it is starting.
void local_server_stop(LocalServer *server);

// Only once it has stopped.
void local_server_free(LocalServer *server);
