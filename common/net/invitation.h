// What a host gives to friends: its addresses, and links, which also carry its key.
#pragma once

#include "common/net/address.h"
#include "common/net/keys.h"
#include "common/net/router.h"

#define LINK_SCHEME "sortie:"

enum {
    MAX_PAGE_URL_BYTES = 127
};

extern const char *const ROUTER_STATE_NAMES[ROUTER_STATE_COUNT];

// The ways to a server.
typedef struct Reach {
    Address bound;
    PublicKey key;
    Address web; // where it serves the page; port 0 for nowhere
    bool is_https;
    const char *web_url; // where browsers find the page, if that is elsewhere; or NULL
    RouterStatus router;
} Reach;

typedef struct Invitation {
    AddressText address;
    char link[160];
    char page[MAX_PAGE_URL_BYTES + 1 + sizeof(KeyText)]; // the link for a browser; may be empty
    bool is_public;
} Invitation;

typedef struct Invitations {
    Invitation all[1 + MAX_NETWORKS];
    int count;
} Invitations;

// One for each address at which another machine could reach it. The router's comes first.
Invitations invitations_list(const Reach *reach);

typedef struct PageUrl {
    char text[MAX_PAGE_URL_BYTES + 1];
} PageUrl;

// That of the page for one who has the server at that HOST:PORT. It ends in a slash.
PageUrl reach_page_url(const Reach *reach, AddressText web);

// A server as someone named it.
typedef struct Destination {
    Endpoint endpoint;
    bool has_key;
    PublicKey key;
} Destination;

// Reads what endpoint_parse does, or sortie://HOST[:PORT][/KEY]. What is left out stays as it was.
bool destination_parse(const char *text, Destination *destination, Error *error);
