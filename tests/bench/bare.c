#include "tests/bench/bare.h"

#include "common/base/tick.h"
#include "common/net/udp.h"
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
    WARM_UP_TICKS = 4 * TICKS_PER_SECOND,
    BATCH = 32,
};

#define TICK (SECOND / TICKS_PER_SECOND)

static const uint8_t ZEROS[NET_MAX_PACKET + HEADER_BYTES];

typedef struct Server {
    Traffic traffic;
    ENetHost *host; // whose socket serves without ENet too
    struct sockaddr_in *places;
} Server;

// It reads at one point in the tick, as Sortie does, and returns how many answers came.
typedef int ServerTick(Server *server, int tick);

static bool is_due(const Traffic *traffic, int tick, int client) {
    return (tick + client) * traffic->packets_a_second % TICKS_PER_SECOND <
           traffic->packets_a_second;
}

static Server listen_for(Traffic traffic) {
    assert_true(enet_initialize() == 0 &&
                process_allow_open_files(traffic.clients + 32, &(Error){0}));
    ENetHost *host = enet_host_create(&(ENetAddress){htonl(INADDR_LOOPBACK)},
                                      (size_t)traffic.clients, NET_CHANNELS, 0, 0);
    assert_non_null(host);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    return (Server){traffic, host, ALLOC(struct sockaddr_in, traffic.clients)};
}

static int fork_for_a_while(void) {
    int child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        alarm(LONGEST_RUN_SECONDS);
    }
    return child;
}

// It ends the server and its clients, who are another process.
static double time_server(Server *server, ServerTick *step, int clients, int seconds) {
    Traffic traffic = server->traffic;
    Micros start = clock_now();
    Micros cpu = 0;
    int answers = 0;
    for (int tick = 0; tick < WARM_UP_TICKS + seconds * TICKS_PER_SECOND; tick++) {
        if (tick == WARM_UP_TICKS) {
            cpu = clock_cpu();
            answers = 0;
        }
        clock_sleep_until(start + tick * TICK);
        answers += step(server, tick);
    }
    cpu = clock_cpu() - cpu;
    kill(clients, SIGKILL);
    waitpid(clients, NULL, 0);
    enet_host_destroy(server->host);
    free(server->places);
    int expected = seconds * traffic.clients * traffic.packets_a_second / traffic.packets_an_answer;
    CHECK(answers > 0.95 * expected, "only %d answers came, of %d", answers, expected);
    return (double)cpu / seconds / traffic.clients;
}

static void send_zeros(ENetPeer *peer, int size) {
    ENetPacket *packet = enet_packet_create(ZEROS, (size_t)size, 0);
    if (enet_peer_send(peer, NET_UNRELIABLE_CHANNEL, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

// Returns how many packets came.
static int drain(ENetHost *host) {
    int packets = 0;
    ENetEvent event;
    while (enet_host_check_events(host, &event) > 0 || enet_host_service(host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_throttle_configure(event.peer, 5000, 2, 0);
            enet_peer_ping_interval(event.peer, UDP_PING_MS);
        }
        packets += event.type == ENET_EVENT_TYPE_RECEIVE;
        enet_packet_destroy(event.packet);
    }
    return packets;
}

static void be_enet_clients(const Server *server) {
    ENetHost **hosts = ALLOC(ENetHost *, server->traffic.clients);
    int *unanswered = ALLOC(int, server->traffic.clients);
    int started = 0;
    for (Micros now = clock_now();; clock_sleep_until(now += TICK)) {
        for (int i = 0; i < STARTS_A_ROUND && started < server->traffic.clients; i++) {
            hosts[started] = enet_host_create(NULL, 1, NET_CHANNELS, 0, 0);
            enet_host_connect(hosts[started++], &server->host->address, NET_CHANNELS, 0);
        }
        for (int i = 0; i < started; i++) {
            if ((unanswered[i] += drain(hosts[i])) >= server->traffic.packets_an_answer) {
                unanswered[i] -= server->traffic.packets_an_answer;
                send_zeros(hosts[i]->peers, ANSWER_BYTES);
                enet_host_flush(hosts[i]);
            }
        }
    }
}

static int tick_enet(Server *server, int tick) {
    int answers = drain(server->host);
    for (int i = 0; i < server->traffic.clients; i++) {
        ENetPeer *peer = &server->host->peers[i];
        if (peer->state == ENET_PEER_STATE_CONNECTED && is_due(&server->traffic, tick, i)) {
            send_zeros(peer, server->traffic.datagram_bytes - HEADER_BYTES);
        }
    }
    enet_host_flush(server->host);
    return answers;
}

double bare_enet_cost(Traffic traffic, int seconds) {
    Server server = listen_for(traffic);
    int clients = fork_for_a_while();
    if (clients == 0) {
        be_enet_clients(&server);
    }
    return time_server(&server, tick_enet, clients, seconds);
}

static void be_socket_clients(const Traffic *traffic, const int *sockets) {
    int *received = ALLOC(int, traffic->clients);
    for (Micros now = clock_now();; clock_sleep_until(now += TICK)) {
        for (int i = 0; i < traffic->clients; i++) {
            for (uint8_t room[sizeof ZEROS]; recv(sockets[i], room, sizeof room, 0) > 0;) {
                if (++received[i] % traffic->packets_an_answer == 0) {
                    send(sockets[i], ZEROS, ANSWER_BYTES, 0);
                }
            }
        }
    }
}

static int read_answers(int socket) {
    uint8_t room[ANSWER_BYTES];
    struct sockaddr_in from;
    struct iovec part = {room, sizeof room};
    struct mmsghdr batch[BATCH];
    for (int i = 0; i < BATCH; i++) {
        batch[i].msg_hdr = (struct msghdr){&from, sizeof from, &part, 1};
    }
    int answers = 0;
    for (int count; (count = recvmmsg(socket, batch, BATCH, 0, NULL)) > 0;) {
        answers += count;
    }
    return answers;
}

static int tick_sockets(Server *server, int tick) {
    int answers = read_answers(server->host->socket);
    struct iovec part = {(void *)ZEROS, (size_t)server->traffic.datagram_bytes};
    struct mmsghdr batch[BATCH];
    unsigned count = 0;
    for (int i = 0; i < server->traffic.clients; i++) {
        if (is_due(&server->traffic, tick, i)) {
            batch[count++].msg_hdr =
                (struct msghdr){&server->places[i], sizeof *server->places, &part, 1};
        }
        if (count == BATCH || i == server->traffic.clients - 1) {
            sendmmsg(server->host->socket, batch, count, 0);
            count = 0;
        }
    }
    return answers;
}

double bare_socket_cost(Traffic traffic, int seconds) {
    Server server = listen_for(traffic);
    struct sockaddr_in to = {AF_INET, htons(server.host->address.port), {htonl(INADDR_LOOPBACK)}};
    int *sockets = ALLOC(int, traffic.clients);
    for (int i = 0; i < traffic.clients; i++) {
        sockets[i] = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
        assert_true(connect(sockets[i], (struct sockaddr *)&to, sizeof to) == 0 &&
                    getsockname(sockets[i], (struct sockaddr *)&server.places[i],
                                &(socklen_t){sizeof to}) == 0);
    }
    int clients = fork_for_a_while();
    if (clients == 0) {
        be_socket_clients(&traffic, sockets);
    }
    for (int i = 0; i < traffic.clients; i++) {
        close(sockets[i]);
    }
    free(sockets);
    return time_server(&server, tick_sockets, clients, seconds);
}
