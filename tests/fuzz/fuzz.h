// What the fuzz targets share. An input is a run of packets, each after a byte that gives its
// length.
#pragma once

#include "common/base/alloc.h"
#include "tests/support/memory.h"

#include <stdbool.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool next_packet(Bytes *input, Bytes *packet) {
    if (input->size == 0) {
        return false;
    }
    *packet = bytes_after(*input, 1);
    packet->size = packet->size < input->data[0] ? packet->size : input->data[0];
    *input = bytes_after(*input, 1 + packet->size);
    return true;
}

static inline void drain(Transport *transport, Micros now) {
    for (NetEvent event; transport_poll(transport, now, &event);) {
    }
}

// It is small, so that a run is quick, but has a door, a low tile, a chest and a target.
#define FUZZ_MAP "S....#...\n.C.......\n..=..#.T.\n"
