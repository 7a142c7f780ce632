// The servers that share the world which a client is playing, and which of them to dial next.
#pragma once

#include "common/net/address.h"
#include "protocol/codec/message.h"

// Zeroed knows only the one that the player named, which is an Address of port 0.
typedef struct Servers {
    Address all[MAX_SERVERS_TOLD];
    int count;
    int turn;
    Address dialled;
    Address sent_to; // has port 0 unless that is where to go next
} Servers;

// Each takes a server's own words. False, with nothing changed, if they make no sense.
bool servers_take_list(Servers *servers, const char *list);
bool servers_take_redirection(Servers *servers, const char *address);

// Goes round them all, and passes over the last one dialled if there is any other.
Address servers_choose(Servers *servers);
