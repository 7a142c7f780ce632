#include "common/net/pace.h"

#include "common/base/scalar.h"

enum {
    LEAST_WINDOW = 4096,
    QUEUE_ALLOWED_MS = 60,
    RESEND_SLACK_MS = 100,
    CONNECT_RESEND_MS = 250,
};

static void clamp_resend_waits(ENetPeer *peer, enet_uint32 shortest, enet_uint32 longest) {
    for (ENetListIterator at = enet_list_begin(&peer->sentReliableCommands);
         at != enet_list_end(&peer->sentReliableCommands); at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        if (command->roundTripTimeout > longest) {
            command->roundTripTimeout = longest;
            peer->nextTimeout = peer->host->serviceTime;
        } else if (command->roundTripTimeout < shortest) {
            command->roundTripTimeout = shortest;
        }
    }
}

// The quickest creeps up while nothing is in flight, in case the route has become longer.
void pace_adjust(Pace *pace, ENetPeer *peer) {
    if (peer->state < ENET_PEER_STATE_CONNECTED) {
        clamp_resend_waits(peer, 0, CONNECT_RESEND_MS);
        return;
    }
    enet_uint32 trip = peer->roundTripTime;
    pace->quickest_ms += pace->quickest_ms > 0 && peer->reliableDataInTransit == 0;
    pace->quickest_ms =
        pace->quickest_ms == 0 || trip < pace->quickest_ms ? trip : pace->quickest_ms;
    bool is_queueing = trip > pace->quickest_ms + QUEUE_ALLOWED_MS;
    bool is_in_use = 2 * (peer->reliableDataInTransit + pace->acknowledged) >= pace->window;
    int change =
        is_in_use && !is_queueing ? (int)pace->acknowledged / 2 : -(int)pace->acknowledged / 2;
    pace->window = (enet_uint32)int_clamp((int)pace->window + change, LEAST_WINDOW,
                                          ENET_PROTOCOL_MAXIMUM_WINDOW_SIZE);
    pace->acknowledged = 0;
    peer->windowSize = pace->window;
    enet_uint32 wait = (trip + trip / 2 + RESEND_SLACK_MS) * (is_queueing ? 2 : 1);
    // ENet's first guess is the smoothed round trip, which on a quiet line is less than the time
    // that a burst takes to cross a slow one.
    bool is_burst = peer->reliableDataInTransit > LEAST_WINDOW / 2;
    clamp_resend_waits(peer, is_burst ? wait : 0, wait);
}
