// The keys that are this server's. A squad that is handed over leaves the game here at once. Its
// new place is saved, and its key let go, in one transaction, and only then is the player sent on.
// So whenever a server dies, the save has the squad in exactly one place.
#pragma once

#include "server/host/cluster/state.h"

#define OUT_OF_TOUCH_TEXT "the server cannot reach its save just now"

// For a key that the save has just given to this server. The hold is good until the next is taken.
Hold *holds_take(Host *host, const PublicKey *key);

// Takes a squad out of the game, to go on `map` by that placement. With NO_MAP it stays as it is,
// for whichever server takes it.
void holds_hand_over(Host *host, int seat, int map, Placement placement);

// Adds to the exchange the keys that have no seat, and what has changed of those that have.
void holds_list(Host *host);

// After a turn that succeeded, after one that failed, and once the lease has run out.
void holds_let_go(Host *host);
void holds_keep(Cluster *cluster);
void holds_forget(Host *host);

// Says goodbye to a connection that has no seat. With no placement, it may go to any server.
void holds_send_on(Host *host, int peer, Placement placement);
