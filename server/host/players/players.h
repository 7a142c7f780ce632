// Players taking a seat, dropping out, coming back and leaving, each of which several systems hear
// of.
#pragma once

#include "server/host/state.h"

// Answers a hello with a seat, or with the reason why not. `pass` is as for a Newcomer.
void players_admit(Host *host, int peer, const SavedPlayer *pass);

// The connection has gone without a word; its squad waits.
void players_on_drop(Host *host, int peer);

// Closes a connection and removes its squad.
void players_leave(Host *host, int peer);

// The same, but first says why.
void players_dismiss(Host *host, int peer, GoodbyeReason reason, const char *text);

// The same for whoever has this key, connected or awaited. False if nobody does.
bool players_expel(Host *host, const PublicKey *key, GoodbyeReason reason, const char *text);

// The same for everyone whose key is banned.
void players_expel_banned(Host *host);

// Removes the squads that have waited long enough.
void players_expire(Host *host);

// After a step: sends away those whom a script has kicked, and notes changes of team.
void players_obey_scripts(Host *host);
