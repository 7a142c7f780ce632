// What holds for the whole world, whichever server it happened on.
#pragma once

#include "server/host/cluster/state.h"

// Each goes to the other servers with the next turn. `cluster` may be NULL, for none.
void broadcasts_say(Cluster *cluster, const char *name, const Chat *chat, int side);
void broadcasts_kick(Cluster *cluster, const PublicKey *key);

// Adds those to the exchange.
void broadcasts_list(Cluster *cluster);

// After a turn that succeeded: brings the game into line with what the save has said.
void broadcasts_start_afresh(Host *host);
void broadcasts_hear(Host *host);

// So that a client can find another if this one goes.
void broadcasts_send_servers(Host *host, int peer);
