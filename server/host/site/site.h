// The TCP port for browsers. It serves the page, and turns a request for the game into a peer of
// its transport. All HTTP is on a thread of its own, so the tick sees only finished WebSockets.
#pragma once

#include "common/net/ip.h"
#include "common/net/transport.h"
#include "common/os/log.h"

typedef struct SiteDesc {
    Ip ip; // 0.0.0.0 and :: each mean every address of both families
    uint16_t port;
    const char *folder;            // that has the page
    const char *certificate, *key; // files in PEM; NULL for plain http
    const char *proxies;           // addresses with commas between, or NULL
    int max_peers;
    bool limits_loopback;
    bool takes_any_origin; // since a player may have the page from another server of this world
    Log log;
} SiteDesc;

typedef struct Site Site;

// NULL on failure. Port 0 is replaced by the one that it got.
Site *site_open(SiteDesc *desc, Error *error);

// The caller's to destroy, before the site is closed.
Transport *site_transport(const Site *site);

void site_close(Site *site); // NULL is none
