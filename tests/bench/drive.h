// A real Host on a real socket, whose clients are in another process and take turns with it. So
// the tick has both cores to itself, and the clients' own cost is set apart. Time is the game's,
// for ENet too, however long the clients take.
#pragma once

#include "common/os/path.h"
#include "server/host/host.h"
#include "server/host/site/site.h"

enum {
    OLDEST_AGE = 63
};

// What the clients have seen so far.
typedef struct Witness {
    int playing, violations, drops;
    double first_players_snapshots, snapshots, enemy_ages[OLDEST_AGE + 1];
} Witness;

typedef enum Conduct {
    CONDUCT_ROAM,
    CONDUCT_REST,
    CONDUCT_SILENT,     // they neither read nor acknowledge
    CONDUCT_ONE_SILENT, // the first does not, and the rest roam
} Conduct;

typedef struct Drive {
    Crew crew; // passes the work on to `threads` while `uses_threads`
    Crew *threads;
    bool uses_threads;
    Atlas atlas;
    Transport *transport;
    Site *site; // if they come by WebSocket
    Host *host;
    int clients, crowd, line; // the process, and the socket to it
    Witness witness;
    Store *store;
    Micros now, cpu; // the game's time, and what the host has used
} Drive;

// This forks the clients' process, after which a game that is open already would pay to copy each
// page that it writes. So two that are compared must both listen before either is opened.
void drive_listen(Drive *drive, int clients, bool are_browsers);

// Returns once all are playing, spread evenly over the world's maps. `save` may be NULL.
void drive_open(Drive *drive, const char *world, const char *save, Conduct conduct);
void drive_close(Drive *drive);

// The clients' turn and then the host's. Returns the milliseconds that the host's took.
double drive_tick(Drive *drive, Conduct conduct);
