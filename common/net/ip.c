#include "common/net/ip.h"

#include "common/base/hash.h"
#include "common/net/sockets.h"

#include <stdio.h>
#include <string.h>

enum {
    V4_AT = 12
};

static Ip map_v4(uint32_t host) {
    Ip ip = {{[V4_AT - 2] = 0xff, 0xff}};
    memcpy(ip.bytes + V4_AT, &host, sizeof host);
    return ip;
}

bool ip_is_v4(Ip ip) {
    return memcmp(ip.bytes, map_v4(0).bytes, V4_AT) == 0;
}

bool ip_is_any(Ip ip) {
    return memcmp(ip.bytes, (ip_is_v4(ip) ? map_v4(0) : (Ip){{0}}).bytes, sizeof ip) == 0;
}

bool ip_parse(Bytes text, Ip *ip) {
    char *copy = alloc_text_from(text);
    *ip = map_v4(0);
    bool ok = strlen(copy) == text.size && (inet_pton(AF_INET, copy, ip->bytes + V4_AT) == 1 ||
                                            inet_pton(AF_INET6, copy, ip->bytes) == 1);
    free(copy);
    return ok;
}

bool ip_parse_listening(const char *text, Ip *ip, uint16_t *port, Error *error) {
    const char *end = text[0] == '[' ? strstr(text, "]:") : NULL;
    Address address;
    if (!end && strchr(text, ':') != strrchr(text, ':')) {
        return FAIL(error, "'%.64s' needs brackets and a port, as in [::1]:27750", text);
    }
    if (!address_parse_listening(end ? end + 1 : text, &address, error)) {
        return false;
    }
    *ip = map_v4(address.host);
    *port = address.port;
    return !end || ip_parse((Bytes){(const uint8_t *)text + 1, (size_t)(end - text - 1)}, ip) ||
           FAIL(error, "'%.64s' has no IPv6 address between its brackets", text);
}

Ip ip_of_socket(const struct sockaddr *address, uint16_t *port) {
    const struct sockaddr_in *four = (const struct sockaddr_in *)address;
    const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)address;
    if (address->sa_family == AF_INET) {
        *port = ntohs(four->sin_port);
        return map_v4(four->sin_addr.s_addr);
    }
    Ip ip;
    memcpy(ip.bytes, &six->sin6_addr, sizeof ip);
    *port = ntohs(six->sin6_port);
    return ip;
}

AddressText ip_text(Ip ip, uint16_t port) {
    if (ip_is_v4(ip)) {
        return address_text(ip_as_address(ip, port));
    }
    char digits[INET6_ADDRSTRLEN];
    AddressText text;
    snprintf(text.text, sizeof text.text, "[%s]:%u",
             inet_ntop(AF_INET6, ip.bytes, digits, sizeof digits), port);
    return text;
}

Address ip_as_address(Ip ip, uint16_t port) {
    Address address = {.port = port};
    uint64_t hash = HASH_START;
    for (int i = 0; i < 8; i++) {
        hash = hash_word(hash, ip.bytes[i]);
    }
    if (ip_is_v4(ip)) {
        memcpy(&address.host, ip.bytes + V4_AT, sizeof address.host);
    } else if (memcmp(ip.bytes, (Ip){{[15] = 1}}.bytes, sizeof ip) == 0) {
        address = address_loopback(port);
    } else {
        address.host = htonl(0xf0000000 | (uint32_t)(hash ^ hash >> 32));
    }
    return address;
}
