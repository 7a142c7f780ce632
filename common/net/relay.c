#include "common/net/relay.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MAX_DATAGRAM = 4096,
    MAX_HELD = 4096
}; // past that many, it loses the rest, as a router would

// One of the relay's sockets, and what is waiting to leave by it.
typedef struct Side {
    int socket;
    struct sockaddr_in peer;
    DelayLine leaving;
    Micros busy_until; // a slow line takes one datagram at a time
} Side;

struct Relay {
    Side client, server;
    Address address;
    Faults faults;
    Rng rng;
};

static struct sockaddr_in socket_address(Address address) {
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {address.host}};
}

static bool open_sockets(Relay *relay) {
    struct sockaddr_in local = socket_address(address_loopback(0));
    socklen_t size = sizeof local;
    relay->client.socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    relay->server.socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    bool ok = relay->client.socket >= 0 && relay->server.socket >= 0 &&
              bind(relay->client.socket, (struct sockaddr *)&local, size) == 0 &&
              getsockname(relay->client.socket, (struct sockaddr *)&local, &size) == 0;
    relay->address = address_loopback(ntohs(local.sin_port));
    return ok;
}

Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error) {
    Relay *relay = ALLOC(Relay, 1);
    *relay = (Relay){.server.peer = socket_address(server), .faults = faults, .rng = {seed}};
    if (!open_sockets(relay)) {
        error_format(error, "cannot open a socket: %s", strerror(errno));
        relay_destroy(relay);
        return NULL;
    }
    return relay;
}

static void close_side(Side *side) {
    if (side->socket >= 0) {
        close(side->socket);
    }
    delay_line_clear(&side->leaving);
}

void relay_destroy(Relay *relay) {
    if (relay) {
        close_side(&relay->client);
        close_side(&relay->server);
        free(relay);
    }
}

Address relay_address(const Relay *relay) {
    return relay->address;
}

static Micros time_of_leaving(Relay *relay, Side *side, Micros now, ssize_t size) {
    int rate = relay->faults.bytes_per_second;
    side->busy_until =
        (side->busy_until > now ? side->busy_until : now) + (rate ? size * SECOND / rate : 0);
    return side->busy_until + faults_delay(&relay->faults, &relay->rng);
}

// A server may answer from any of its addresses, but is always written to at the one given.
static void carry(Relay *relay, Side *from, Side *to, Micros now) {
    uint8_t bytes[MAX_DATAGRAM];
    struct sockaddr_in sender = {0};
    socklen_t size = sizeof sender;
    for (ssize_t got; (got = recvfrom(from->socket, bytes, sizeof bytes, 0,
                                      (struct sockaddr *)&sender, &size)) > 0;) {
        from->peer = from == &relay->client ? sender : from->peer;
        int copies = !rng_chance(&relay->rng, relay->faults.loss) +
                     rng_chance(&relay->rng, relay->faults.duplication);
        for (; copies > 0 && to->leaving.count < MAX_HELD; copies--) {
            delay_line_put(&to->leaving, time_of_leaving(relay, to, now, got),
                           (Bytes){bytes, (size_t)got});
        }
    }
    for (Parcel *parcel; (parcel = delay_line_take(&to->leaving, now)); free(parcel)) {
        sendto(to->socket, parcel->bytes, parcel->size, 0, (struct sockaddr *)&to->peer,
               sizeof to->peer);
    }
}

void relay_pump(Relay *relay, Micros now) {
    carry(relay, &relay->client, &relay->server, now);
    carry(relay, &relay->server, &relay->client, now);
}
