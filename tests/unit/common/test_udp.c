// The traps in ENet, on real loopback sockets.
#include "common/net/send_queue.h"
#include "common/net/udp.h"
#include "tests/support/check.h"

#include <enet/enet.h>
#include <errno.h>

#include <unistd.h>

#ifndef _WIN32
#include <sys/syscall.h>
#endif

typedef struct End {
    Transport *transport;
    int connects, disconnects, packets, peer;
} End;

typedef struct Wire {
    End server, client;
    Address address;
    Micros skew; // added to the time that the server is told
} Wire;

enum {
    UNROUTABLE_BYTES = 333
};

static const uint8_t PAYLOAD[5000];

static void pump(End *end, Micros skew) {
    for (NetEvent event; transport_poll(end->transport, clock_now() + skew, &event);) {
        end->connects += event.kind == NET_CONNECTED;
        end->disconnects += event.kind == NET_DISCONNECTED;
        end->packets += event.kind == NET_RECEIVED;
        end->peer = event.kind == NET_CONNECTED ? event.peer : end->peer;
    }
    transport_flush(end->transport, clock_now() + skew);
}

static void pump_until(Wire *wire, const int *count, int wanted) {
    for (Micros end = clock_deadline(20); *count < wanted;
         clock_sleep_until(clock_now() + MILLISECOND)) {
        CHECK(clock_now() < end, "only %d of %d", *count, wanted);
        pump(&wire->server, wire->skew);
        pump(&wire->client, 0);
    }
}

static Wire listen_only(bool limits_loopback) {
    Wire wire = {0};
    Error error;
    wire.server.transport =
        udp_listen(&(ListenDesc){address_loopback(0), 2, limits_loopback}, &wire.address, &error);
    CHECK(wire.server.transport, "%s", error.text);
    wire.client.transport = udp_client(wire.address, (Faults){0}, 0, &error);
    return wire;
}

static void connect_client(Wire *wire) {
    transport_dial(wire->client.transport, clock_now());
    pump_until(wire, &wire->server.connects, wire->server.connects + 1);
    transport_admit(wire->server.transport, wire->server.peer);
}

static void hang_up(Wire *wire) {
    transport_destroy(wire->client.transport);
    transport_destroy(wire->server.transport);
}

// A host of bare ENet that asks for `count` connections. Unless it is serviced, none is finished.
static ENetHost *knock(const Wire *wire, int count, enet_uint32 mtu) {
    ENetHost *host = enet_host_create(NULL, (size_t)count, NET_CHANNELS, 0, 0);
    host->mtu = mtu;
    for (int i = 0; i < count; i++) {
        host->peers[i].mtu = mtu;
        enet_host_connect(host, &(ENetAddress){wire->address.host, wire->address.port},
                          NET_CHANNELS, 0);
    }
    enet_host_flush(host);
    return host;
}

static int finish_knocking(Wire *wire, ENetHost *host) {
    int before = wire->server.connects;
    for (int i = 0; i < 20; i++) {
        pump(&wire->server, wire->skew);
        for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
            enet_packet_destroy(event.packet);
        }
    }
    return wire->server.connects - before;
}

TEST(a_poll_reads_everything_even_past_an_oversized_datagram) {
    Wire wire = listen_only(false);
    connect_client(&wire);
    ENetSocket raw = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    for (int i = 0; i < 400; i++) { // more than one of ENet's passes, or the usual buffer, holds
        transport_send(wire.client.transport, 0, NET_UNRELIABLE_CHANNEL, (Bytes){PAYLOAD, 10});
        transport_flush(wire.client.transport, clock_now());
        if (i == 100 || i == 200) {
            ENetBuffer buffer = {.data = (void *)PAYLOAD,
                                 .dataLength = i == 100 ? sizeof PAYLOAD : 0};
            enet_socket_send(raw, &(ENetAddress){wire.address.host, wire.address.port}, &buffer, 1);
        }
    }
    pump(&wire.server, 0);
    assert_int_equal(wire.server.packets, 400);
    enet_socket_destroy(raw);
    hang_up(&wire);
}

// More than a count of 16 bits holds.
TEST(packets_sent_past_enet_by_a_queue_all_arrive) {
    Wire wire = listen_only(false);
    connect_client(&wire);
    Transport *server = wire.server.transport;
    SendQueue *queue = send_queue_create();
    for (int sent = 0; sent < 70000;) {
        for (int i = 0; i < 40; i++, sent++) {
            send_queue_add(queue, server, wire.server.peer, NET_UNRELIABLE_CHANNEL,
                           (Bytes){PAYLOAD, 9});
            send_queue_flush(queue);
        }
        pump(&wire.server, 0);
        pump(&wire.client, 0);
        pump_until(&wire, &wire.client.packets, sent);
    }
    assert_int_equal(wire.client.packets, 70000);
    send_queue_destroy(queue);
    hang_up(&wire);
}

TEST(a_queue_lets_an_unreliable_packet_share_the_datagram_of_a_reliable_one) {
    Wire wire = listen_only(false);
    ENetHost *host = knock(&wire, 1, 1400);
    assert_int_equal(finish_knocking(&wire, host), 1);
    SendQueue *queue = send_queue_create();
    host->totalReceivedPackets = 0;
    for (int channel = 0; channel <= NET_UNRELIABLE_CHANNEL; channel++) {
        send_queue_add(queue, wire.server.transport, wire.server.peer, channel,
                       (Bytes){PAYLOAD, 9});
    }
    send_queue_flush(queue);
    transport_flush(wire.server.transport, clock_now());
    ENetEvent event;
    for (int i = 0; i < 2; i++) {
        assert_true(enet_host_service(host, &event, 5000) > 0 && event.packet);
        enet_packet_destroy(event.packet);
    }
    assert_int_equal(host->totalReceivedPackets, 1);
    send_queue_destroy(queue);
    enet_host_destroy(host);
    hang_up(&wire);
}

TEST(a_packet_fits_the_datagram_that_the_client_chose) {
    Wire wire = listen_only(false);
    ENetHost *host = knock(&wire, 1, 576);
    assert_int_equal(finish_knocking(&wire, host), 1);
    PeerStatus status = transport_status(wire.server.transport, wire.server.peer);
    assert_in_range(status.max_packet, 500, 576 - 28);
    transport_send(wire.server.transport, wire.server.peer, NET_UNRELIABLE_CHANNEL,
                   (Bytes){PAYLOAD, 600});
    assert_int_equal(transport_status(wire.server.transport, wire.server.peer).backlog,
                     status.backlog);
    for (size_t size = NET_MAX_PACKET; size <= NET_MAX_PACKET + 1; size++) {
        assert_int_equal(
            enet_peer_send(&host->peers[0], 0,
                           enet_packet_create(PAYLOAD, size, ENET_PACKET_FLAG_RELIABLE)),
            0);
        finish_knocking(&wire, host);
        assert_int_equal(wire.server.packets, 1);
    }
    enet_host_destroy(host);
    hang_up(&wire);
}

// Sends one reliable packet, by which ENet times the round trip, and `unreliable` others.
static void round_trip(Wire *wire, int unreliable, Micros time) {
    for (int i = 0; i <= unreliable; i++) {
        transport_send(wire->server.transport, wire->server.peer, i ? NET_UNRELIABLE_CHANNEL : 0,
                       (Bytes){PAYLOAD, 1});
    }
    transport_flush(wire->server.transport, clock_now());
    clock_sleep_until(clock_now() + time);
    pump(&wire->client, 0);
    pump(&wire->server, 0);
}

TEST(a_rise_in_round_trip_time_loses_nothing) {
    Wire wire = listen_only(false);
    connect_client(&wire);
    for (int i = 0; i < 520;
         i++) { // two of the throttle's intervals, for it to learn what is usual
        round_trip(&wire, 0, 20 * MILLISECOND);
    }
    for (int i = 0; i < 40; i++) {
        round_trip(&wire, 5, 45 * MILLISECOND);
    }
    pump_until(&wire, &wire.client.packets, 520 + 40 * 6);
    hang_up(&wire);
}

TEST(closing_delivers_what_was_sent_and_a_deaf_peer_is_dropped) {
    Wire wire = listen_only(false);
    connect_client(&wire);
    for (int i = 0; i < 200; i++) {
        transport_send(wire.server.transport, wire.server.peer, 0, (Bytes){PAYLOAD, 1000});
    }
    transport_close(wire.server.transport, wire.server.peer);
    pump_until(&wire, &wire.client.disconnects, 1);
    assert_int_equal(wire.client.packets, 200);
    assert_int_equal(wire.server.disconnects, 0);
    connect_client(&wire);
    for (int i = 0; i < NET_MAX_BACKLOG / 1000 + 1; i++) {
        transport_send(wire.server.transport, wire.server.peer, 0, (Bytes){PAYLOAD, 1000});
        pump(&wire.server, 0);
    }
    assert_int_equal(wire.server.disconnects, 1);
    assert_int_equal(transport_status(wire.server.transport, wire.server.peer).backlog, 0);
    hang_up(&wire);
}

TEST(connects_that_never_finish_keep_nobody_out) {
    Wire wire = listen_only(false);
    ENetHost *idle = knock(&wire, 2 + UDP_SPARE_PEERS, 1400);
    assert_int_equal(finish_knocking(&wire, idle), 2 + UDP_SPARE_PEERS);
    ENetHost *half_open = knock(&wire, 200, 1400);
    pump(&wire.server, 0);
    connect_client(&wire);
    wire.skew = NET_ADMISSION_TIME + SECOND;
    transport_send(wire.client.transport, 0, 0, (Bytes){PAYLOAD, 1});
    pump_until(&wire, &wire.server.packets, 1);
    assert_int_equal(wire.server.disconnects, 2 + UDP_SPARE_PEERS);
    enet_host_destroy(idle);
    enet_host_destroy(half_open);
    hang_up(&wire);
}

TEST(an_address_may_connect_only_so_fast) {
    Wire wire = listen_only(true);
    ENetHost *host = knock(&wire, 90, 1400);
    Micros start = clock_now();
    int connected = finish_knocking(&wire, host);
    assert_in_range(connected, CONNECT_BURST,
                    CONNECT_BURST + 1 + (clock_now() - start) * CONNECTS_PER_SECOND / SECOND);
    enet_host_destroy(host);
    hang_up(&wire);
}

TEST(a_step_of_the_wall_clock_drops_nobody) {
    Wire wire = listen_only(false);
    connect_client(&wire);
    for (int step = -30000; step <= 30000; step += 60000) {
        for (int i = 0; i < 3; i++) { // it is not yet acknowledged when the clock steps
            transport_send(wire.server.transport, wire.server.peer, 0, (Bytes){PAYLOAD, 1});
            pump(&wire.server, 0);
            clock_sleep_until(clock_now() + 300 * MILLISECOND);
        }
        enet_time_set(enet_time_get() + (enet_uint32)step);
        pump(&wire.server, 0);
        assert_int_equal(wire.server.disconnects, 0);
        pump_until(&wire, &wire.client.packets, wire.client.packets + 3);
    }
    hang_up(&wire);
}

static double times_sent(Faults faults, int packets) {
    Wire wire = listen_only(false);
    transport_destroy(wire.client.transport);
    wire.client.transport = udp_client(wire.address, faults, 1, &(Error){0});
    connect_client(&wire);
    for (int i = 0; i < packets; i++) {
        transport_send(wire.server.transport, wire.server.peer, 2, (Bytes){PAYLOAD, 1100});
    }
    pump_until(&wire, &wire.client.packets, packets);
    double sent = (double)transport_status(wire.server.transport, 0).bytes_sent;
    hang_up(&wire);
    return sent / (packets * 1100);
}

TEST(a_map_crosses_a_slow_line_about_once) {
    double times =
        times_sent((Faults){.delay = 20 * MILLISECOND, .bytes_per_second = 256000 / 8}, 131);
    print_message("144 kB at 256 kbit/s: sent %.2f times\n", times);
    CHECK(times < 1.3, "it was sent %.2f times", times);
}

// ENet finds this in place of the system's. A datagram of just this size has no route.
#ifdef _WIN32
static int send_or_fail(SOCKET socket, WSABUF *parts, DWORD count, DWORD *sent, DWORD flags,
                        const struct sockaddr *to, int size, WSAOVERLAPPED *overlapped,
                        LPWSAOVERLAPPED_COMPLETION_ROUTINE done) {
    for (DWORD i = 0; i < count; i++) {
        if (parts[i].len == UNROUTABLE_BYTES) {
            WSASetLastError(WSAENETUNREACH);
            return SOCKET_ERROR;
        }
    }
    __typeof__(&WSASendTo) real =
        (__typeof__(&WSASendTo))GetProcAddress(GetModuleHandleA("ws2_32"), "WSASendTo");
    return real(socket, parts, count, sent, flags, to, size, overlapped, done);
}

const __typeof__(&WSASendTo) __imp_WSASendTo = send_or_fail;
#else
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    for (size_t i = 0; i < message->msg_iovlen; i++) {
        if (message->msg_iov[i].iov_len == UNROUTABLE_BYTES) {
            errno = ENETUNREACH;
            return -1;
        }
    }
    return syscall(SYS_sendmsg, socket, message, flags);
}
#endif

TEST(a_send_that_fails_holds_up_no_later_peer) {
    Wire wire = listen_only(false);
    ENetHost *first = knock(&wire, 1, ENET_HOST_DEFAULT_MTU);
    assert_int_equal(finish_knocking(&wire, first), 1);
    int unroutable = wire.server.peer;
    connect_client(&wire);
    assert_true(wire.server.peer > unroutable);
    transport_send(wire.server.transport, unroutable, NET_UNRELIABLE_CHANNEL,
                   (Bytes){PAYLOAD, UNROUTABLE_BYTES});
    transport_send(wire.server.transport, wire.server.peer, NET_UNRELIABLE_CHANNEL,
                   (Bytes){PAYLOAD, 1});
    transport_flush(wire.server.transport, clock_now());
    pump(&wire.client, 0);
    assert_int_equal(wire.client.packets, 1);
    enet_host_destroy(first);
    hang_up(&wire);
}

RUN_TESTS(CASE(a_send_that_fails_holds_up_no_later_peer),
          CASE(a_step_of_the_wall_clock_drops_nobody), CASE(a_map_crosses_a_slow_line_about_once),
          CASE(a_poll_reads_everything_even_past_an_oversized_datagram),
          CASE(packets_sent_past_enet_by_a_queue_all_arrive),
          CASE(a_queue_lets_an_unreliable_packet_share_the_datagram_of_a_reliable_one),
          CASE(a_packet_fits_the_datagram_that_the_client_chose),
          CASE(a_rise_in_round_trip_time_loses_nothing),
          CASE(closing_delivers_what_was_sent_and_a_deaf_peer_is_dropped),
          CASE(connects_that_never_finish_keep_nobody_out),
          CASE(an_address_may_connect_only_so_fast))
