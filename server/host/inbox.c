#include "server/host/inbox.h"

#include "server/host/admission.h"
#include "server/host/company.h"
#include "server/host/feed.h"
#include "server/host/players.h"

// A flood of bad orders must not become a flood of answers.
static void turn_down(Host *host, int seat, EventType type, uint32_t why) {
    Player *player = &host->players[seat];
    if (bucket_take(&player->rejections, RATE_PER_SECOND(ORDER_BURST, ORDERS_PER_SECOND),
                    host->now)) {
        Event event = {type, world_tick(host->world), .squad = (uint32_t)seat, .amount = why};
        host_send(host, player->peer, &(Message){.type = MESSAGE_EVENT, .event = event});
    }
}

static void reject(Host *host, int seat, Rejection rejection) {
    turn_down(host, seat, EVENT_REJECTED, rejection);
}

// The squad is the seat's, never one that the client names. The simulation checks the soldiers.
static void take_order(Host *host, int seat, const Order *order) {
    Bucket *orders = &host->players[seat].orders;
    const Feed *feed = &host->players[seat].feed;
    if (!order_is_valid(order)) {
        reject(host, seat, REJECTION_INVALID);
    } else if (!bucket_take(orders, RATE_PER_SECOND(ORDER_BURST, ORDERS_PER_SECOND), host->now) ||
               host->order_count == MAX_TICK_INPUTS) {
        reject(host, seat, REJECTION_TOO_FAST);
    } else if (order_kind_has_point(order->kind) && feed->map_serial > 1 && !feed->ready) {
        turn_down(host, seat, EVENT_REFUSED, REFUSAL_LEFT_MAP);
    } else {
        host->order_count++;
        host_apply(host, (Input){INPUT_ORDER, (uint32_t)seat, .order = *order});
    }
}

static void take_message(Host *host, int peer, const Message *message) {
    int seat = host->links[peer].seat;
    Player *player = &host->players[seat];
    switch (message->type) {
    case MESSAGE_ORDER:
        take_order(host, seat, &message->order);
        break;
    case MESSAGE_ACK:
        feed_on_ack(player, message->ack);
        break;
    case MESSAGE_SAY:
    case MESSAGE_PING:
        if (!company_pass_on(host, seat, message)) {
            reject(host, seat, REJECTION_TOO_FAST);
        }
        break;
    case MESSAGE_WATCH_PLAYERS:
        company_watch_players(host, seat);
        break;
    case MESSAGE_FOLLOW:
        player->follows = message->follow;
        break;
    case MESSAGE_READY:
        player->feed.ready |= player->feed.site && message->ready == player->feed.map_serial;
        break;
    case MESSAGE_WATCH_PLANS:
        player->watches_plans = message->watch_plans;
        break;
    case MESSAGE_LEAVE:
        players_leave(host, peer);
        break;
    default:
        players_dismiss(host, peer, GOODBYE_MISBEHAVED, "hello was sent twice");
    }
}

static void take_packet(Host *host, int peer, Bytes packet) {
    Link *link = &host->links[peer];
    if (!bucket_take(&link->messages, RATE_PER_SECOND(MESSAGE_BURST, MESSAGES_PER_SECOND),
                     host->now)) {
        players_dismiss(host, peer, GOODBYE_MISBEHAVED, "too many messages a second");
        return;
    }
    Message message;
    Error error;
    ReadResult result = reader_packet(host->reader, packet, &message, &error);
    if (result == READ_UNKNOWN) {
        return;
    }
    bool seated = link->seat != NO_SEAT;
    if (!seated && message.type == MESSAGE_HELLO) {
        admission_answer(host, peer, &message.hello, result == READ_BAD ? error.text : NULL);
    } else if (seated && result == READ_OK) {
        take_message(host, peer, &message);
    } else if (seated && (message.type == MESSAGE_ORDER || message.type == MESSAGE_SAY)) {
        reject(host, link->seat, REJECTION_INVALID); // it may be a newer client's, so it may stay
    } else {
        players_dismiss(host, peer, GOODBYE_MISBEHAVED,
                        result == READ_BAD ? error.text : "hello must come first");
    }
}

void inbox_take(Host *host, const NetEvent *event) {
    Link *link = &host->links[event->peer];
    if (event->kind == NET_CONNECTED) {
        *link = (Link){.open = true,
                       .seat = NO_SEAT,
                       .address = event->address,
                       .key = event->key,
                       .serial = event->serial};
    } else if (event->kind == NET_DISCONNECTED) {
        players_on_drop(host, event->peer);
    } else if (link->open) {
        take_packet(host, event->peer, event->packet);
    }
}
