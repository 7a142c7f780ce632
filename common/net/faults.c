#include "common/net/faults.h"

#include "common/net/datagram.h"

#include <string.h>

Micros faults_delay(const Faults *faults, Rng *rng) {
    return faults->delay + (Micros)(rng_next(rng) % (uint64_t)(faults->jitter + 1));
}

Parcel *delay_line_put(DelayLine *line, Micros due, Bytes bytes) {
    Parcel *parcel = alloc_zeroed(1, sizeof *parcel + bytes.size);
    parcel->due = due;
    parcel->size = bytes.size;
    if (bytes.size > 0) {
        memcpy(parcel->bytes, bytes.data, bytes.size);
    }
    Parcel **place = line->last && line->last->due <= due ? &line->last->next : &line->first;
    while (*place && (*place)->due <= due) {
        place = &(*place)->next;
    }
    parcel->next = *place;
    *place = parcel;
    line->last = parcel->next ? line->last : parcel;
    line->count++;
    return parcel;
}

Parcel *delay_line_take(DelayLine *line, Micros now) {
    Parcel *parcel = line->first;
    if (!parcel || parcel->due > now) {
        return NULL;
    }
    line->first = parcel->next;
    line->last = line->first ? line->last : NULL;
    line->count--;
    return parcel;
}

void delay_line_clear(DelayLine *line) {
    for (Parcel *parcel; (parcel = delay_line_take(line, INT64_MAX));) {
        free(parcel);
    }
}

enum {
    MAX_HELD = 4096
}; // past that many, it loses the rest, as a router would

// One of the relay's sockets, and what is waiting to leave by it.
typedef struct Side {
    Datagrams *socket;
    Address peer;
    DelayLine leaving;
    Micros busy_until; // a slow line takes one datagram at a time
} Side;

struct Relay {
    Side client, server;
    Address address;
    Faults faults;
    Rng rng;
};

Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error) {
    Relay *relay = ALLOC(Relay, 1);
    *relay = (Relay){
        .server.peer = server, .address = address_loopback(0), .faults = faults, .rng = {seed}};
    if (!(relay->client.socket = datagrams_open(&relay->address, DATAGRAMS_PLAIN, error)) ||
        !(relay->server.socket = datagrams_open(&(Address){0}, DATAGRAMS_PLAIN, error))) {
        relay_destroy(relay);
        return NULL;
    }
    return relay;
}

static void close_side(Side *side) {
    datagrams_close(side->socket);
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

// With no socket to be had it keeps the old one, and the client's handshake sorts the two out.
void relay_aim(Relay *relay, Address server) {
    Datagrams *socket = datagrams_open(&(Address){0}, DATAGRAMS_PLAIN, &(Error){0});
    if (socket) {
        datagrams_close(relay->server.socket);
        relay->server.socket = socket;
    }
    delay_line_clear(&relay->server.leaving);
    delay_line_clear(&relay->client.leaving);
    relay->server.peer = server;
}

static Micros time_of_leaving(Relay *relay, Side *side, Micros now, int size) {
    int rate = relay->faults.bytes_per_second;
    side->busy_until =
        (side->busy_until > now ? side->busy_until : now) + (rate ? size * SECOND / rate : 0);
    return side->busy_until + faults_delay(&relay->faults, &relay->rng);
}

// A server may answer from any of its addresses, but is always written to at the one given.
static void carry(Relay *relay, Side *from, Side *to, Micros now) {
    Address sender;
    for (Bytes bytes; datagrams_receive(from->socket, &sender, &bytes) && bytes.size > 0;) {
        from->peer = from == &relay->client ? sender : from->peer;
        int copies = !rng_chance(&relay->rng, relay->faults.loss) +
                     rng_chance(&relay->rng, relay->faults.duplication);
        for (; copies > 0 && to->leaving.count < MAX_HELD; copies--) {
            delay_line_put(&to->leaving, time_of_leaving(relay, to, now, (int)bytes.size), bytes);
        }
    }
    for (Parcel *parcel; (parcel = delay_line_take(&to->leaving, now)); free(parcel)) {
        datagrams_send(to->socket, to->peer, (Bytes){parcel->bytes, parcel->size});
    }
}

void relay_pump(Relay *relay, Micros now) {
    carry(relay, &relay->client, &relay->server, now);
    carry(relay, &relay->server, &relay->client, now);
}
