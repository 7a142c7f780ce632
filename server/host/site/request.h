// What the page's port makes of a request's headers, which anyone may have written.
#pragma once

#include "common/net/ip.h"

enum {
    MAX_PROXIES = 16
};

// Those whose word is taken for who is calling.
typedef struct Proxies {
    Ip all[MAX_PROXIES];
    int count;
} Proxies;

// Addresses with commas between.
bool proxies_parse(const char *text, Proxies *proxies, Error *error);
bool proxies_have(const Proxies *proxies, Ip ip);

// From a trusted proxy's X-Forwarded-For: the last address that is not such a proxy's. What comes
// before that is the caller's own word. False if it is not an address.
bool proxies_find_caller(const Proxies *proxies, const char *forwarded, Ip *caller);

// Whether a list, as in "keep-alive, Upgrade" or "gzip;q=0.5", has that word and does not refuse
// it.
bool header_has(const char *header, const char *word);

// Whether a page from `origin` came from the `host` that it now calls.
bool origin_is(const char *origin, const char *host);

typedef struct WebSocketAccept {
    char text[29];
} WebSocketAccept;

// The answer to a Sec-WebSocket-Key. False if that is not 16 bytes in base64.
bool websocket_accept(const char *key, WebSocketAccept *accept);
