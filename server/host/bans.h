// The keys that are kept out: those in the save, and those in the operator's file.
#pragma once

#include "server/host/state.h"

#define BANNED_TEXT "this key is banned from the server"

// NULL if it is not banned.
Ban *bans_find(const Host *host, const PublicKey *key);
// From a save's keys, which are end to end and in order.
void bans_restore(Host *host, Bytes keys);
void bans_lift(Host *host, const PublicKey *key);
