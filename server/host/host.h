// server/host: the server. It admits players, turns their orders into the simulation's inputs, and
// sends each what they may see. It is given its transport and the time, so a test can fake both.
//
// Its parts, from the outside in. A module with state of its own is that state's only writer.
//   admin/            the operator's commands, and metrics
//   site/             the page, and the way in for browsers
//   host              the tick;  load: when it is due, and shedding work when it is late
//   inbox, cluster/   all that clients send; being one of several servers
//   players/          connections, seats, admission, and passing orders and chat on
//   feed/, save/      what goes to each player; what goes to the disk
//   core              what those work with: game (the World), instances (its maps), logbook
#pragma once

#include "server/host/desc.h"
#include "server/host/figures.h"
#include "server/store/store.h"
#include "server/world/world.h"

// NULL on failure.
Host *host_create(const HostDesc *desc, Error *error);

// Saves what is left. False if that, or any of a recording, could not be written.
bool host_destroy(Host *host);

// Reads what has arrived, steps the world once, and sends the result.
void host_tick(Host *host, Micros now);

// Tells every player that the server is stopping. Go on ticking briefly, so that they hear it.
// With a shared save they are handed over first, so call it each tick until it returns true.
bool host_shut_down(Host *host);

// Turns the key away from now on, and whoever is using it.
void host_ban(Host *host, const PublicKey *key);

// A file of public keys, one a line. Whatever follows a # is a comment.
bool host_load_bans(Host *host, const char *path, Error *error);

const World *host_world(const Host *host);
Figures host_figures(const Host *host);

// Appends "ADDRESS URL" and a line feed for each server of a shared world that serves the page.
void host_list_pages(const Host *host, Buffer *list);

// Tell it how long each tick took, and how many were then written off. Under overload it lowers
// the snapshot rate.
void host_note_tick(Host *host, Micros duration, int64_t skipped);
