// server/host/cluster: being one of several servers that share a save. The servers never speak to
// each other. Each takes turns with the save (server/store/batch.h), a few a second.
//
// Each line uses only those below it:
//   cluster      the lease, and the turn
//   joins        asking where a player belongs, before they are let in
//   maps         asking for maps, and giving them up;  owned_maps: which this server has
//   holds        handing squads over, and letting keys go
//   broadcasts   flags, counters, names, bans, chat, and who is playing
#pragma once

#include "server/host/cluster/state.h"

// Tells whether two servers have the same files and rules.
uint64_t cluster_digest_of(const Atlas *atlas, const Rules *rules, uint64_t terms);
uint64_t cluster_terms_of(const HostDesc *desc); // on which players are let in

Cluster *cluster_create(const HostCore *core, uint64_t terms);
void cluster_destroy(Cluster *cluster);

// First thing in a tick: stops all play if the lease has run out, since its maps may be another's.
void cluster_watch_lease(Host *host);

// When a batch has come back.
void cluster_end_turn(Host *host);

// After a step: sends the next, if there is cause.
void cluster_begin_turn(Host *host);

// Hands every squad over, and takes no more.
void cluster_drain(Host *host);
bool cluster_has_drained(const Cluster *cluster);

// Before a reload. It fails if other servers are running, and the files are not theirs.
bool cluster_change_world(Cluster *cluster, uint64_t digest, Error *error);

void cluster_add_figures(const Cluster *cluster, Figures *figures);
