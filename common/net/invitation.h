// What a host gives to friends: its addresses, and sortie:// links, which also carry its key.
#pragma once

#include "common/net/address.h"
#include "common/net/keys.h"

#define LINK_SCHEME "sortie:"

typedef struct Invitation {
    AddressText address;
    char link[128];
} Invitation;

typedef struct Invitations {
    Invitation all[MAX_NETWORKS];
    int count;
} Invitations;

// One for each address at which another machine could reach a server that listens on `bound`.
Invitations invitations_list(Address bound, const PublicKey *key);

// A server as someone named it.
typedef struct Destination {
    Endpoint endpoint;
    bool has_key;
    PublicKey key;
} Destination;

// Reads what endpoint_parse does, or sortie://HOST[:PORT][/KEY]. What is left out stays as it was.
bool destination_parse(const char *text, Destination *destination, Error *error);
