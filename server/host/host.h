// server/host: the server. It admits players, turns their orders into the simulation's inputs, and
// sends each what they may see. It is given its transport and the time, so a test can fake both.
//
//   host        the tick;  ticker: when it is due;  load, figures, monitor: how it is going
//   inbox       what clients send;  admission, bans, roster, players: who they are
//   sites       building maps;  saving: writing the save;  recorder
//   feed        what each is sent: snapshot, gunfire, status, company
//   admin       the operator's commands;  edits, reload: what they do
#pragma once

#include "common/net/transport.h"
#include "common/os/log.h"
#include "server/host/figures.h"
#include "server/store/store.h"
#include "server/world/world.h"

enum {
    DEFAULT_MAX_CLIENTS = 128,
    DEFAULT_MAX_PER_ADDRESS = 16,
    PASSWORD_BURST = 10, // wrong passwords from one address, and then one every so many seconds
    PASSWORD_INTERVAL_SECONDS = 5,
};

typedef struct Host Host;

typedef struct HostDesc {
    Transport *transport; // a secure one; not owned
    const Atlas *atlas;   // not owned
    Rules rules;
    uint32_t seed;
    Tick tick;           // before the first
    int max_clients;     // zero for the default
    int max_per_address; // likewise
    bool limits_loopback;
    int snapshot_rate;       // a second; zero for one every tick
    const char *password;    // NULL or empty for none
    const char *record_path; // NULL for none; must outlive the Host
    Log log;
    const char *world_path; // that the atlas was read from, for reloading; likewise
    Store *store;           // NULL to keep nothing; not owned
    Saved *saved;           // what was read from it; the Host empties it
    bool has_no_threads;    // it loads and saves within the tick, so that a test repeats exactly
} HostDesc;

// NULL on failure.
Host *host_create(const HostDesc *desc, Error *error);

// Saves what is left. False if that, or any of a recording, could not be written.
bool host_destroy(Host *host);

// Reads what has arrived, steps the world once, and sends the result.
void host_tick(Host *host, Micros now);

// Tells every player that the server is stopping. Go on ticking briefly, so that they hear it.
void host_shut_down(Host *host);

// Turns the key away from now on, and whoever is using it.
void host_ban(Host *host, const PublicKey *key);

// A file of public keys, one a line. Whatever follows a # is a comment.
bool host_load_bans(Host *host, const char *path, Error *error);

const World *host_world(const Host *host);
Figures host_figures(const Host *host);

// Tell it how long each tick took, and how many were then written off. Under overload it lowers
// the snapshot rate.
void host_note_tick(Host *host, Micros duration, int64_t skipped);
