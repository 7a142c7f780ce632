#include "client/ui/state/network.h"

void network_begin_map(Network *network) {
    network->last_view = 0;
}

void network_note_view(Network *network, Micros now) {
    if (network->last_view) {
        network->gaps[network->next] = (float)(now - network->last_view) / MILLISECOND;
        network->next = (network->next + 1) % NETWORK_SAMPLES;
    }
    network->last_view = now;
}

void network_note_bytes(Network *network, uint64_t bytes_received, Micros now) {
    if (now - network->measured_at >= SECOND) {
        network->bytes_a_second = bytes_received < network->bytes_then
                                      ? 0
                                      : (float)((double)(bytes_received - network->bytes_then) /
                                                micros_to_seconds(now - network->measured_at));
        network->bytes_then = bytes_received;
        network->measured_at = now;
    }
}

void network_toggle_shown(Network *network) {
    network->is_shown = !network->is_shown;
}
