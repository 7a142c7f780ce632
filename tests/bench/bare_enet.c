#include "tests/bench/bare_enet.h"

#include "common/base/tick.h"
#include "common/net/transport.h"
#include "common/os/process.h"
#include "tests/support/check.h"

#include <enet/enet.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HEADER_BYTES = 10, // what ENet adds to an unreliable packet
    ANSWER_BYTES = 29, // as long as a sealed `ack`
    STARTS_A_ROUND = 16,
    LONGEST_RUN_SECONDS = 300,
    WARM_UP_SECONDS = 6,
};

#define TICK (SECOND / TICKS_PER_SECOND)

static void send_zeros(ENetPeer *peer, int size) {
    static const uint8_t ZEROS[NET_MAX_PACKET + HEADER_BYTES];
    ENetPacket *packet = enet_packet_create(ZEROS, (size_t)size, 0);
    if (enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

static void be_clients(ENetAddress server, int count) {
    ENetHost **hosts = ALLOC(ENetHost *, count);
    int started = 0;
    for (Micros end = clock_deadline(LONGEST_RUN_SECONDS), now; (now = clock_now()) < end;
         clock_sleep_until(now + TICK)) {
        for (int i = 0; i < STARTS_A_ROUND && started < count; i++) {
            hosts[started] = enet_host_create(NULL, 1, NET_CHANNELS, 0, 0);
            enet_host_connect(hosts[started++], &server, NET_CHANNELS, 0);
        }
        for (int i = 0; i < started; i++) {
            for (ENetEvent event; enet_host_service(hosts[i], &event, 0) > 0;) {
                if (event.type == ENET_EVENT_TYPE_RECEIVE) {
                    enet_packet_destroy(event.packet);
                    send_zeros(event.peer, ANSWER_BYTES);
                }
            }
        }
    }
    free((void *)hosts);
}

// It reads at one point in the tick, as Sortie does. Returns how many answers came.
static int drain(ENetHost *host) {
    int answers = 0;
    ENetEvent event;
    while (enet_host_check_events(host, &event) > 0 || enet_host_service(host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(event.peer, 5000, 2, 0);
        }
        answers += event.type == ENET_EVENT_TYPE_RECEIVE;
        enet_packet_destroy(event.packet);
    }
    return answers;
}

static int serve(ENetHost *host, int packets_a_second, int size, int seconds) {
    int answers = 0;
    Micros start = clock_now();
    for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
        clock_sleep_until(start + tick * TICK);
        answers += drain(host);
        for (int peer = 0; peer < (int)host->peerCount; peer++) {
            if (host->peers[peer].state == ENET_PEER_STATE_CONNECTED &&
                (tick + peer) * packets_a_second % TICKS_PER_SECOND < packets_a_second) {
                send_zeros(&host->peers[peer], size);
            }
        }
        enet_host_flush(host);
    }
    return answers;
}

static bool keeps_up(ENetHost *host, int packets_a_second, int size) {
    process_defer_signals();
    serve(host, packets_a_second, size, WARM_UP_SECONDS - 1);
    double expected = 0;
    int answers = 0;
    for (int second = 0; second < LONGEST_RUN_SECONDS && !process_should_stop(); second++) {
        Micros end = clock_now() + SECOND;
        answers += serve(host, packets_a_second, size, 1);
        expected += (double)host->peerCount * packets_a_second;
        clock_sleep_until(end);
    }
    return host->connectedPeers == host->peerCount && answers > 0.95 * expected;
}

static int fork_for_a_while(void) {
    int child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    return child;
}

Bare bare_enet_start(int clients, int packets_a_second, int datagram_bytes) {
    assert_true(enet_initialize() == 0 && process_allow_open_files(clients + 32, &(Error){0}));
    ENetHost *host = enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK)}, (size_t)clients,
                                      NET_CHANNELS, 0, 0);
    assert_non_null(host);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    Bare bare = {fork_for_a_while()};
    if (bare.server == 0) {
        _exit(!keeps_up(host, packets_a_second, datagram_bytes - HEADER_BYTES));
    }
    if ((bare.clients = fork_for_a_while()) == 0) {
        be_clients(host->address, clients);
        _exit(0);
    }
    enet_host_destroy(host);
    clock_sleep_until(clock_deadline(WARM_UP_SECONDS));
    return bare;
}

void bare_enet_stop(Bare bare) {
    int status = 1;
    kill(bare.server, SIGTERM);
    waitpid(bare.server, &status, 0);
    kill(bare.clients, SIGKILL);
    waitpid(bare.clients, NULL, 0);
    CHECK(status == 0, "bare ENet was not answered: status %d", status);
}
