// How evenly snapshots come, and how many bytes.
#pragma once

#include "client/ui/ui.h"

#define NETWORK_SAMPLES 120

typedef struct Network {
    float gaps[NETWORK_SAMPLES]; // between snapshots, in milliseconds; a ring
    int next;
    Micros last_view, measured_at;
    uint64_t bytes_then;
    float bytes_a_second;
    bool is_shown;
} Network;

void network_note_view(Network *network, Micros now);

// It measures even while hidden, so that the figures are right as soon as they are shown.
void network_update(Ui *ui);
void draw_network(const Ui *ui);
