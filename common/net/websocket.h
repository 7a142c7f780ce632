// The server's transport for browsers: WebSockets that someone else has accepted, through wslay.
// A binary message is one byte, the channel, and then a packet.
//
// TCP loses nothing, so a slow reader would be sent ever older snapshots, out of buffers that may
// be a proxy's. So pings follow the data, and while one is overdue, unreliable packets are dropped.
#pragma once

#include "common/net/ip.h"
#include "common/net/transport.h"

#define WEBSOCKET_PATH "play"
#define WEBSOCKET_STALE (250 * MILLISECOND) // later than a peer's quickest answer

enum {
    WEBSOCKET_ECHO = NET_CHANNELS, // in place of a channel: the server sends the message back
    WEBSOCKET_MOST_READ = 4096,    // from one peer in a tick; the rest waits
};

typedef struct WebCaller {
    uintptr_t socket;
    Ip ip;
    uint16_t port;
    void *handle; // its owner's
} WebCaller;

// Where sockets come from, and go back to be closed. Neither may wait.
typedef struct WebDoor {
    bool (*take)(void *context, WebCaller *caller);
    void (*release)(void *context, void *handle);
    void *context;
} WebDoor;

Transport *websocket_listen(WebDoor door, int max_peers);

// A text message for every peer, now and as each comes, unless it is what they have already.
void websocket_post_notice(Transport *transport, const char *text);
