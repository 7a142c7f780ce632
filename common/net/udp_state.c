#include "common/net/udp_state.h"

void udp_drop(Udp *udp, int peer) {
    Slot *slot = &udp->slots[peer];
    enet_peer_disconnect_now(&udp->host->peers[peer], 0);
    udp->lost_count += slot->announced && !slot->lost;
    *slot = (Slot){.lost = slot->announced || slot->lost};
}
