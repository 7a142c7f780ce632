// How evenly snapshots come, and how many bytes.
#pragma once

#include "common/os/clock.h"

#include <stdbool.h>

#define NETWORK_SAMPLES 120

typedef struct Network {
    float gaps[NETWORK_SAMPLES]; // between snapshots, in milliseconds; a ring
    int next;
    Micros last_view, measured_at;
    uint64_t bytes_then;
    float bytes_a_second;
    bool is_shown;
} Network;

// The wait for a new map's first snapshot is no gap.
void network_begin_map(Network *network);

void network_note_view(Network *network, Micros now);

// `bytes_received` is the connection's total.
void network_note_bytes(Network *network, uint64_t bytes_received, Micros now);

void network_toggle_shown(Network *network);
