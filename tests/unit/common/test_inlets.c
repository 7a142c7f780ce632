// Small unreliable packets that reach a server past ENet, on real loopback sockets.
#include "common/net/bare.h"
#include "common/net/datagram.h"
#include "common/net/udp.h"
#include "tests/support/check.h"

#include <enet/enet.h>

enum {
    INLETS = 2,
    CLIENTS = PEERS_SORTED_TOGETHER + 1, // so that each inlet has some
    LARGEST = MOST_SORTED_BYTES - BARE_HEADER_BYTES,
};

typedef struct Wire {
    Transport *server;
    Address address;
    ENetHost *host; // of bare ENet, with every client
    int connects, by_enet, by_inlet[INLETS];
    int bytes_from[CLIENTS + 1];
} Wire;

static const uint8_t PAYLOAD[100];

static void pump(Wire *wire) {
    enet_host_flush(wire->host);
    NetEvent event;
    while (transport_poll(wire->server, clock_now(), &event)) {
        wire->connects += event.kind == NET_CONNECTED;
        wire->by_enet += event.kind == NET_RECEIVED;
    }
    for (int i = 0; i < INLETS; i++) {
        while (transport_poll_inlet(wire->server, i, &event, &(PacketRoom){0})) {
            wire->by_inlet[i]++;
            wire->bytes_from[event.peer] += (int)event.packet.size;
        }
    }
    transport_flush(wire->server, clock_now());
    for (ENetEvent heard; enet_host_service(wire->host, &heard, 0) > 0;) {
        enet_packet_destroy(heard.packet);
    }
}

static void pump_until(Wire *wire, const int *count, int wanted) {
    for (Micros end = clock_deadline(20); *count < wanted; pump(wire)) {
        CHECK(clock_now() < end, "only %d of %d", *count, wanted);
    }
}

static Wire connect_clients(void) {
    Wire wire = {0};
    Error error;
    wire.server = udp_listen(&(ListenDesc){address_loopback(0), CLIENTS, .inlets = INLETS},
                             &wire.address, &error);
    CHECK(wire.server, "%s", error.text);
    assert_int_equal(wire.server->inlet_count, INLETS);
    wire.host = enet_host_create(NULL, CLIENTS, NET_CHANNELS, 0, 0);
    for (int i = 0; i < CLIENTS; i++) {
        enet_host_connect(wire.host, &(ENetAddress){wire.address.host, wire.address.port},
                          NET_CHANNELS, BARE_CONNECT_DATA);
        pump_until(&wire, &wire.connects, i + 1);
    }
    pump(&wire);
    return wire;
}

static void hang_up(Wire *wire) {
    enet_host_destroy(wire->host);
    transport_destroy(wire->server);
}

static void send_raw(const Wire *wire, ENetSocket from, int peer, int size) {
    uint8_t bytes[BARE_HEADER_BYTES + sizeof PAYLOAD] = {0xff, 0xff, (uint8_t)(peer >> 8),
                                                         (uint8_t)peer};
    ENetBuffer buffer = {.data = bytes, .dataLength = (size_t)(BARE_HEADER_BYTES + size)};
    assert_true(enet_socket_send(from, &(ENetAddress){wire->address.host, wire->address.port},
                                 &buffer, 1) > 0);
}

static void send_as(const Wire *wire, int client, int size) {
    const ENetPeer *peer = &wire->host->peers[client];
    send_raw(wire, wire->host->socket, peer->outgoingPeerID, size);
}

TEST(each_peers_small_packets_come_by_its_own_inlet) {
    Wire wire = connect_clients();
    for (int round = 0; round < 5; round++) { // more than a batch
        for (int i = 0; i < CLIENTS; i++) {
            send_as(&wire, i, 1 + i);
        }
    }
    pump_until(&wire, &wire.by_inlet[1], 5);
    assert_int_equal(wire.by_inlet[0], 5 * PEERS_SORTED_TOGETHER);
    for (int i = 0; i < CLIENTS; i++) {
        assert_int_equal(wire.bytes_from[wire.host->peers[i].outgoingPeerID], 5 * (1 + i));
    }
    assert_int_equal(wire.by_enet, 0);
    hang_up(&wire);
}

TEST(a_large_one_and_what_enet_itself_sends_come_by_the_main_socket) {
    Wire wire = connect_clients();
    ENetPeer *peer = &wire.host->peers[0];
    send_as(&wire, 0, LARGEST);
    pump_until(&wire, &wire.by_inlet[0], 1);
    send_as(&wire, 0, LARGEST + 1);
    pump_until(&wire, &wire.by_enet, 1);
    enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, enet_packet_create(PAYLOAD, 1, 0));
    pump_until(&wire, &wire.by_enet, 2);
    enet_peer_send(peer, 0, enet_packet_create(PAYLOAD, 1, ENET_PACKET_FLAG_RELIABLE));
    pump_until(&wire, &wire.by_enet, 3);
    assert_int_equal(wire.by_inlet[0], 1);
    hang_up(&wire);
}

// Returns how many packets the client got.
static int exchange(Wire *wire, Transport *client, SendQueue *queue) {
    int packets = 0;
    send_queue_add(queue, wire->server, CLIENTS, NET_UNRELIABLE_CHANNEL, (Bytes){PAYLOAD, 1});
    send_queue_flush(queue);
    for (NetEvent event; transport_poll(client, clock_now(), &event);) {
        packets += event.kind == NET_RECEIVED;
    }
    transport_send(client, 0, NET_UNRELIABLE_CHANNEL, (Bytes){PAYLOAD, 0});
    transport_flush(client, clock_now());
    pump(wire);
    return packets;
}

TEST(a_client_answers_in_kind_once_it_has_had_one) {
    Wire wire = connect_clients();
    SendQueue *queue = send_queue_create();
    Transport *client = udp_client(wire.address, (Faults){0}, 0, &(Error){0});
    transport_dial(client, clock_now());
    for (Micros end = clock_deadline(20); exchange(&wire, client, queue) == 0;) {
        assert_true(clock_now() < end);
    }
    pump_until(&wire, &wire.by_inlet[1], 1);
    send_queue_destroy(queue);
    transport_destroy(client);
    hang_up(&wire);
}

TEST(a_packet_in_anothers_name_is_dropped) {
    Wire wire = connect_clients();
    const ENetPeer *peer = &wire.host->peers[0];
    int number = peer->outgoingPeerID;
    ENetSocket stranger = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    send_raw(&wire, stranger, number, 1);
    send_raw(&wire, stranger, number, LARGEST + 1);
    send_raw(&wire, wire.host->socket, CLIENTS, 3); // a place that nobody has
    send_raw(&wire, wire.host->socket, UINT16_MAX, 4);
    send_as(&wire, 0, 20);
    pump_until(&wire, &wire.bytes_from[number], 20);
    assert_int_equal(wire.by_inlet[0] + wire.by_inlet[1] + wire.by_enet, 1);
    enet_socket_destroy(stranger);
    hang_up(&wire);
}

TEST(a_second_server_finds_the_port_taken) {
    Wire wire = connect_clients();
    Error error;
    assert_null(
        udp_listen(&(ListenDesc){wire.address, 1, .inlets = INLETS}, &(Address){0}, &error));
    hang_up(&wire);
}

RUN_TESTS(CASE(each_peers_small_packets_come_by_its_own_inlet),
          CASE(a_large_one_and_what_enet_itself_sends_come_by_the_main_socket),
          CASE(a_client_answers_in_kind_once_it_has_had_one),
          CASE(a_packet_in_anothers_name_is_dropped), CASE(a_second_server_finds_the_port_taken))
