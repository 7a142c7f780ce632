// An IPv4 address and a port. ENet has no IPv6.
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef struct Address {
    uint32_t host; // in network byte order
    uint16_t port;
} Address;

typedef struct AddressText {
    char text[80]; // which has room for one of IPv6
} AddressText;

// A host as the user wrote it.
typedef struct Endpoint {
    char host[256];
    int port;
} Endpoint;

// Reads HOST, HOST:PORT or :PORT. What is left out stays as it was.
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);

// [HOST]:PORT to listen on. The host is loopback if it is left out, and port 0 takes a free one.
bool address_parse_listening(const char *text, Address *address, Error *error);

// Only what address_text writes, with a port other than 0. It looks no name up.
bool address_parse_exact(const char *text, Address *address);

bool address_resolve(const char *host, int port, Address *address, Error *error);
AddressText address_text(Address address);
Address address_loopback(uint16_t port);

// 127.0.0.1 is 0x7f000001.
uint32_t address_number(Address address);

static inline bool address_equal(Address a, Address b) {
    return a.host == b.host && a.port == b.port;
}

static inline bool address_is_loopback(Address address) {
    return address_number(address) >> 24 == 127;
}

enum {
    MAX_NETWORKS = 32
};

// A network that this machine is on, and its own address there, in network byte order.
typedef struct LocalNetwork {
    uint32_t host, mask;
    bool can_broadcast;
} LocalNetwork;

typedef struct Networks {
    LocalNetwork all[MAX_NETWORKS];
    int count;
} Networks;

// Those that are up, loopback among them. It sends nothing.
Networks networks_list(void);

static inline bool network_has(const LocalNetwork *network, Address address) {
    return ((network->host ^ address.host) & network->mask) == 0;
}
