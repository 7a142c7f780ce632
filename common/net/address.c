#include "common/net/address.h"

#include "common/net/sockets.h"
#include "common/os/options.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

static bool parse(const char *text, int least_port, Endpoint *endpoint, Error *error) {
    const char *colon = strchr(text, ':');
    size_t length = colon ? (size_t)(colon - text) : strlen(text);
    double port = endpoint->port;
    if (colon && strchr(colon + 1, ':')) {
        return FAIL(error, "'%s' is not HOST:PORT; IPv6 is not supported", text);
    }
    if (colon &&
        (!options_read_number(colon + 1, least_port, UINT16_MAX, &port) || port != (int)port)) {
        return FAIL(error, "the port in '%s' must be a whole number from %d to 65535", text,
                    least_port);
    }
    if (length >= sizeof endpoint->host || strcspn(text, " \t\r\n") < length) {
        return FAIL(error, "'%.64s' is not a host name", text);
    }
    if (length > 0) {
        snprintf(endpoint->host, sizeof endpoint->host, "%.*s", (int)length, text);
    }
    endpoint->port = (int)port;
    return true;
}

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error) {
    return parse(text, 1, endpoint, error);
}

bool address_parse_listening(const char *text, Address *address, Error *error) {
    Endpoint endpoint = {"127.0.0.1", -1};
    return parse(text, 0, &endpoint, error) &&
           (endpoint.port >= 0 ||
            FAIL(error, "'%.64s' needs a port, as in 127.0.0.1:9750", text)) &&
           address_resolve(endpoint.host, endpoint.port, address, error);
}

bool address_parse_exact(const char *text, Address *address) {
    Endpoint endpoint = {0};
    ENetAddress parsed = {0};
    bool ok = endpoint_parse(text, &endpoint, &(Error){0}) &&
              enet_address_set_host_ip(&parsed, endpoint.host) == 0;
    *address = (Address){parsed.host, (uint16_t)endpoint.port};
    return ok && address->port != 0 && strcmp(address_text(*address).text, text) == 0;
}

bool address_resolve(const char *host, int port, Address *address, Error *error) {
    struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found;
    int status = getaddrinfo(host, NULL, &wanted, &found);
    if (status != 0) {
        error_format(error, "cannot find an IPv4 address for '%s': %s", host, gai_strerror(status));
        error->may_pass = status == EAI_AGAIN;
        return false;
    }
    *address = (Address){((struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr, (uint16_t)port};
    freeaddrinfo(found);
    return true;
}

uint32_t address_number(Address address) {
    return ntohl(address.host);
}

AddressText address_text(Address address) {
    uint32_t host = address_number(address);
    AddressText text;
    snprintf(text.text, sizeof text.text, "%u.%u.%u.%u:%u", host >> 24, host >> 16 & 255,
             host >> 8 & 255, host & 255, address.port);
    return text;
}

Address address_loopback(uint16_t port) {
    return (Address){htonl(INADDR_LOOPBACK), port};
}
