// An address of either family, for the one port that takes both: the page's.
#pragma once

#include "common/net/address.h"

struct sockaddr;

// One of IPv4 is held as IPv6 maps it, ::ffff:192.0.2.1.
typedef struct Ip {
    uint8_t bytes[16];
} Ip;

// Numbers only, with no port and no brackets.
bool ip_parse(Bytes text, Ip *ip);

// As address_parse_listening, but [::1]:PORT too.
bool ip_parse_listening(const char *text, Ip *ip, uint16_t *port, Error *error);

Ip ip_of_socket(const struct sockaddr *address, uint16_t *port);
AddressText ip_text(Ip ip, uint16_t port);

bool ip_is_v4(Ip ip);
bool ip_is_any(Ip ip); // 0.0.0.0 or ::

// What the limits by address count it as. A home has a whole /64 of IPv6, so all of one stand as
// one address of 240.0.0.0/4, which no machine has.
Address ip_as_address(Ip ip, uint16_t port);
