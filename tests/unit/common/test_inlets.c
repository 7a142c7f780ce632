// Small unreliable packets that reach a server past ENet, on real loopback sockets.
#include "common/net/sorter.h"
#include "common/net/udp.h"
#include "tests/support/check.h"

#include <enet/enet.h>

enum {
    INLETS = 2,
    CLIENTS = PEERS_SORTED_TOGETHER + 1, // so that each inlet has some
    LARGEST = MOST_SORTED_BYTES - SORTED_HEADER_BYTES,
};

typedef struct Wire {
    Transport *server;
    Address address;
    ENetHost *host; // of bare ENet, with every client
    int connects, by_enet, by_inlet[INLETS];
    int bytes_from[CLIENTS];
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
        ENetPeer *peer = enet_host_connect(
            wire.host, &(ENetAddress){wire.address.host, wire.address.port}, NET_CHANNELS, 0);
        enet_peer_ping_interval(peer, 60000); // a ping would share a packet's datagram
        pump_until(&wire, &wire.connects, i + 1);
    }
    pump(&wire);
    return wire;
}

static void hang_up(Wire *wire) {
    enet_host_destroy(wire->host);
    transport_destroy(wire->server);
}

// Sends the datagram that ENet would make of one unreliable packet.
static void send_raw(const Wire *wire, ENetSocket from, int peer, int session, int size) {
    int header = peer | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
    uint8_t bytes[SORTED_HEADER_BYTES + sizeof PAYLOAD] = {
        (uint8_t)(header >> 8), (uint8_t)header, ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE,
        NET_UNRELIABLE_CHANNEL, [7] = 1,         [9] = (uint8_t)size};
    ENetBuffer buffer = {.data = bytes, .dataLength = (size_t)(SORTED_HEADER_BYTES + size)};
    assert_true(enet_socket_send(from, &(ENetAddress){wire->address.host, wire->address.port},
                                 &buffer, 1) > 0);
}

static void send_as(const Wire *wire, int client, int size) {
    const ENetPeer *peer = &wire->host->peers[client];
    send_raw(wire, wire->host->socket, peer->outgoingPeerID, peer->outgoingSessionID, size);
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

TEST(what_enet_itself_sends_is_sorted_by_size_and_kind) {
    Wire wire = connect_clients();
    ENetPeer *peer = &wire.host->peers[0];
    enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, enet_packet_create(PAYLOAD, LARGEST, 0));
    pump_until(&wire, &wire.by_inlet[0], 1);
    enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, enet_packet_create(PAYLOAD, LARGEST + 1, 0));
    pump_until(&wire, &wire.by_enet, 1);
    enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, enet_packet_create(PAYLOAD, 1, 0));
    enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, enet_packet_create(PAYLOAD, 1, 0));
    pump_until(&wire, &wire.by_enet, 3);
    enet_peer_send(peer, 0, enet_packet_create(PAYLOAD, 1, ENET_PACKET_FLAG_RELIABLE));
    pump_until(&wire, &wire.by_enet, 4);
    assert_int_equal(wire.by_inlet[0], 1);
    hang_up(&wire);
}

TEST(a_packet_in_anothers_name_is_dropped) {
    Wire wire = connect_clients();
    const ENetPeer *peer = &wire.host->peers[0];
    int number = peer->outgoingPeerID, session = peer->outgoingSessionID;
    ENetSocket stranger = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    send_raw(&wire, stranger, number, session, 1);
    send_raw(&wire, wire.host->socket, number, session ^ 1, 2);
    send_raw(&wire, wire.host->socket, CLIENTS, session, 3); // a place that nobody has
    send_raw(&wire, wire.host->socket, ENET_PROTOCOL_MAXIMUM_PEER_ID - 1, session, 4);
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
          CASE(what_enet_itself_sends_is_sorted_by_size_and_kind),
          CASE(a_packet_in_anothers_name_is_dropped), CASE(a_second_server_finds_the_port_taken))
