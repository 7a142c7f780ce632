// What a Host is made from.
#pragma once

#include "common/base/crew.h"
#include "common/net/transport.h"
#include "common/os/log.h"
#include "server/store/saved.h"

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
    bool limits_loopback, trusts_spectators;
    int snapshot_rate;       // a second; zero for one every tick
    const char *password;    // NULL or empty for none
    const char *record_path; // NULL for none; must outlive the Host
    Log log;
    const char *world_path; // that the atlas was read from, for reloading; likewise
    Store *store;           // NULL to keep nothing; not owned
    Saved *saved;           // what was read from it; the Host empties it
    Crew *crew;             // that shares the tick; NULL for one thread; not owned
    bool has_no_threads;    // it loads and saves within the tick, so that a test repeats exactly
} HostDesc;
