#include "server/host/core.h"

void core_broadcast(HostCore *core, const Message *message) {
    for (int seat = 0; seat < core->seats.top; seat++) {
        if (player_is_connected(&core->seats.players[seat])) {
            links_send(&core->links, core->seats.players[seat].peer, message);
        }
    }
}
