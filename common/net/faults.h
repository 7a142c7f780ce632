// What a bad network does to packets, and a queue that holds them back meanwhile.
#pragma once

#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/net/address.h"
#include "common/os/clock.h"

// For each direction. Jitter adds from nothing to that much to the delay, and so reorders.
typedef struct Faults {
    float loss, duplication; // probabilities
    Micros delay, jitter;
    int bytes_per_second; // zero for no limit; only a relay has one
} Faults;

static inline bool faults_any(const Faults *faults) {
    return faults->loss > 0 || faults->duplication > 0 || faults->delay > 0 || faults->jitter > 0 ||
           faults->bytes_per_second > 0;
}

Micros faults_delay(const Faults *faults, Rng *rng);

typedef struct Parcel {
    struct Parcel *next;
    Micros due;
    int kind, channel, connection; // the owner's to use
    size_t size;
    uint8_t bytes[];
} Parcel;

// In order of when they are due, and otherwise of when they were put in. Zeroed is empty.
typedef struct DelayLine {
    Parcel *first, *last;
    int count;
} DelayLine;

// Copies the bytes, and returns the parcel for its other fields to be filled in.
Parcel *delay_line_put(DelayLine *line, Micros due, Bytes bytes);

// NULL if nothing is due. The caller frees the parcel.
Parcel *delay_line_take(DelayLine *line, Micros now);
void delay_line_clear(DelayLine *line);

// A bad network for real datagrams: a loopback port that forwards to a server and back, losing and
// delaying as told. ENet's own traffic suffers too, which faults added above it would not show.
typedef struct Relay Relay;

// For one client. NULL if its two sockets cannot be made.
Relay *relay_create(Address server, Faults faults, uint64_t seed, Error *error);
void relay_destroy(Relay *relay);

// Where the client is to send.
Address relay_address(const Relay *relay);

// Forwards to another server from now on, and hears no more from the last.
void relay_aim(Relay *relay, Address server);

// Moves whatever has arrived or fallen due. Delays are only as exact as this is frequent.
void relay_pump(Relay *relay, Micros now);
