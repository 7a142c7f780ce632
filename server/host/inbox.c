#include "server/host/inbox.h"

#include "server/host/cluster/broadcasts.h"
#include "server/host/cluster/joins.h"
#include "server/host/feed/art_feed.h"
#include "server/host/players/chat.h"
#include "server/host/players/players.h"

// Before it has a seat, a connection sends its hello and then, if it is challenged, its proof.
static void take_greeting(Host *host, int peer, const Message *message, const char *malformed) {
    Links *links = &host->core.links;
    bool is_challenged = links->by_peer[peer].is_challenged;
    Error why = {0};
    GoodbyeReason reason = GOODBYE_MISBEHAVED;
    if (message->type == MESSAGE_HELLO && !is_challenged) {
        links_take_hello(links, peer, &message->hello);
        reason = admission_check_hello(&message->hello, malformed, &why);
    } else if (message->type == MESSAGE_PROOF && is_challenged && !malformed) {
        reason = admission_check_proof(&host->admission, &host->core, peer, &message->proof, &why);
    } else {
        error_format(&why, "%s",
                     malformed       ? malformed
                     : is_challenged ? "a challenge must be answered by a proof"
                                     : "hello must come first");
    }
    if (reason) {
        players_dismiss(host, peer, reason, why.text);
    } else if (host->admission.password[0] && !is_challenged) {
        links_challenge(links, peer, host->admission.password);
    } else if (host->cluster) {
        joins_take_hello(host, peer);
    } else {
        players_admit(host, peer, NULL);
    }
}

static void take_message(Host *host, int peer, const Message *message) {
    HostCore *core = &host->core;
    int seat = core->links.by_peer[peer].seat;
    Feed *feed = &host->feeds.by_seat[seat];
    switch (message->type) {
    case MESSAGE_ORDER:
        intake_take_order(&host->intake, core, seat, &message->order, feed_is_changing_maps(feed));
        break;
    case MESSAGE_PRESS:
        intake_take_press(&host->intake, core, seat, &message->press);
        break;
    case MESSAGE_ACK:
        snapshot_on_ack(&feed->snapshots, message->ack);
        break;
    case MESSAGE_SAY:
    case MESSAGE_PING:
        if (!intake_allows_chat(&host->intake, core, seat)) {
            break;
        }
        chat_pass_on(core, seat, message);
        if (message->type == MESSAGE_SAY) {
            broadcasts_say(host->cluster, core->seats.players[seat].name, &message->chat,
                           world_side_of(core->game.world, seat));
        }
        break;
    case MESSAGE_WATCH_PLAYERS:
        player_list_watch_players(&host->player_list, &core->seats, seat);
        break;
    case MESSAGE_FOLLOW:
        player_list_follow(&host->player_list, seat, message->follow);
        break;
    case MESSAGE_READY:
        feed_on_ready(feed, message->ready);
        break;
    case MESSAGE_WATCH_PLANS:
        feed_watch_plans(feed, message->watch_plans);
        break;
    case MESSAGE_WATCH_ORDERS:
        feed->watches_orders = true;
        break;
    case MESSAGE_PAUSE:
        feed_want_pause(feed, message->wants_pause);
        break;
    case MESSAGE_WATCH_ART:
    case MESSAGE_WANT_ART:
        art_feed_take(&feed->art, message);
        break;
    case MESSAGE_LEAVE:
        players_leave(host, peer);
        break;
    default:
        players_dismiss(host, peer, GOODBYE_MISBEHAVED,
                        "a hello or a proof came after the welcome");
    }
}

static void take_packet(Host *host, int peer, Bytes packet) {
    HostCore *core = &host->core;
    const Link *link = &core->links.by_peer[peer];
    if (!links_count_packet(&core->links, peer, core->now)) {
        players_dismiss(host, peer, GOODBYE_MISBEHAVED, "too many messages a second");
        return;
    }
    if (link->is_parked) {
        return;
    }
    Message message;
    Error error;
    bool is_read = links_read(&core->links, packet, &message, &error);
    if (link->seat == NO_SEAT) {
        take_greeting(host, peer, &message, is_read ? NULL : error.text);
    } else if (is_read) {
        take_message(host, peer, &message);
    } else if (message.type == MESSAGE_ORDER || message.type == MESSAGE_SAY ||
               message.type == MESSAGE_PRESS) {
        intake_reject(&host->intake, core, link->seat, NULL, REJECTION_INVALID);
    } else {
        players_dismiss(host, peer, GOODBYE_MISBEHAVED, error.text);
    }
}

static void take_event(void *context, const NetEvent *event) {
    Host *host = context;
    if (event->kind == NET_CONNECTED) {
        links_on_connect(&host->core.links, event);
    } else if (event->kind == NET_DISCONNECTED) {
        players_on_drop(host, event->peer);
    } else if (host->core.links.by_peer[event->peer].open) {
        take_packet(host, event->peer, event->packet);
    }
}

void inbox_empty(Host *host) {
    HostCore *core = &host->core;
    acks_pass_strays(&host->acks, take_event, host);
    for (NetEvent event; transport_poll(core->links.transport, core->now, &event);) {
        take_event(host, &event);
    }
}
