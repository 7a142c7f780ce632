#include "tests/support/memory.h"

enum {
    MAX_RESENDS = 8
};

typedef enum ParcelKind {
    CALL,
    ANSWER,
    DATA,
    HANG_UP
} ParcelKind;
typedef enum End {
    CLIENT,
    SERVER
} End;

typedef struct MemoryNode {
    Transport transport;
    MemoryNet *net;
    End end;
    Address address;
    int *connections; // by peer; -1 for none
    DelayLine inbox;
    Parcel *delivered; // the last, which an event may still point into
    Micros now, cut_until;
    uint64_t bytes_received;
} MemoryNode;

// Records are never reused, so a parcel for a connection that has ended cannot reach a later one.
typedef struct MemoryConnection {
    MemoryNode *nodes[2]; // by End; NULL once that end has let go
    int server_peer;
    Address address;
    Micros cut_until;
    Micros last_due[2][NET_CHANNELS];
} MemoryConnection;

struct MemoryNet {
    Rng rng;
    Faults faults;
    MemoryNode *server;
    MemoryConnection *connections;
    int connection_count;
};

static void post(MemoryNode *to, Micros due, ParcelKind kind, int connection, int channel,
                 Bytes bytes) {
    if (to) {
        Parcel *parcel = delay_line_put(&to->inbox, due, bytes);
        parcel->kind = (int)kind;
        parcel->channel = channel;
        parcel->connection = connection;
    }
}

static Micros later_of(Micros a, Micros b) {
    return a > b ? a : b;
}

static void post_reliably(MemoryNode *from, int index, ParcelKind kind, int channel, Bytes bytes) {
    MemoryNet *net = from->net;
    MemoryConnection *connection = &net->connections[index];
    Micros due = later_of(from->now, connection->cut_until) + faults_delay(&net->faults, &net->rng);
    for (int i = 0; i < MAX_RESENDS && rng_chance(&net->rng, net->faults.loss); i++) {
        due += 2 * (net->faults.delay + net->faults.jitter) + 30 * MILLISECOND;
    }
    Micros *last_due = connection->last_due[from->end];
    for (int i = 0; i < NET_CHANNELS; i++) { // calls and hang-ups keep their place on every channel
        due = i == channel || kind != DATA ? later_of(due, last_due[i]) : due;
    }
    for (int i = 0; i < NET_CHANNELS; i++) {
        last_due[i] = i == channel || kind != DATA ? due : last_due[i];
    }
    post(kind == CALL ? net->server : connection->nodes[!from->end], due, kind, index, channel,
         bytes);
}

static void let_go(MemoryNode *node, int peer) {
    if (node->connections[peer] >= 0) {
        node->net->connections[node->connections[peer]].nodes[node->end] = NULL;
        node->connections[peer] = -1;
    }
}

// The other end finds out only when it has heard nothing for long enough.
static void vanish(MemoryNode *node, int peer) {
    int index = node->connections[peer];
    if (index >= 0) {
        post(node->net->connections[index].nodes[!node->end], node->now + NET_TIMEOUT, HANG_UP,
             index, 0, (Bytes){0});
        let_go(node, peer);
    }
}

static bool answer_call(MemoryNode *server, int index, NetEvent *event) {
    MemoryConnection *connection = &server->net->connections[index];
    for (int peer = 0; peer < server->transport.max_peers && connection->nodes[CLIENT]; peer++) {
        if (server->connections[peer] < 0) {
            server->connections[peer] = index;
            connection->nodes[SERVER] = server;
            connection->server_peer = peer;
            post_reliably(server, index, ANSWER, 0, (Bytes){0});
            *event = (NetEvent){NET_CONNECTED, peer, .address = connection->address};
            return true;
        }
    }
    return false;
}

static bool open_parcel(MemoryNode *node, const Parcel *parcel, NetEvent *event) {
    static const NetEventKind KINDS[] = {
        [ANSWER] = NET_CONNECTED, [DATA] = NET_RECEIVED, [HANG_UP] = NET_DISCONNECTED};
    const MemoryConnection *connection = &node->net->connections[parcel->connection];
    if (parcel->kind == CALL) {
        return answer_call(node, parcel->connection, event);
    }
    if (connection->nodes[node->end] != node) {
        return false;
    }
    *event = (NetEvent){KINDS[parcel->kind], node->end == SERVER ? connection->server_peer : 0,
                        parcel->channel, .packet = {parcel->bytes, parcel->size}};
    node->bytes_received += parcel->size;
    if (parcel->kind == HANG_UP) {
        let_go(node, event->peer);
    }
    return true;
}

static bool memory_poll(Transport *self, Micros now, NetEvent *event) {
    MemoryNode *node = (MemoryNode *)self;
    node->now = now;
    do {
        free(node->delivered);
        node->delivered = delay_line_take(&node->inbox, now);
    } while (node->delivered && !open_parcel(node, node->delivered, event));
    return node->delivered != NULL;
}

static void memory_send(Transport *self, int peer, int channel, Bytes packet) {
    MemoryNode *node = (MemoryNode *)self;
    MemoryNet *net = node->net;
    int index = node->connections[peer];
    if (index >= 0 && channel != NET_UNRELIABLE_CHANNEL) {
        post_reliably(node, index, DATA, channel, packet);
    } else if (index >= 0 && node->now >= net->connections[index].cut_until) {
        int copies = !rng_chance(&net->rng, net->faults.loss) +
                     rng_chance(&net->rng, net->faults.duplication);
        for (; copies > 0; copies--) {
            post(net->connections[index].nodes[!node->end],
                 node->now + faults_delay(&net->faults, &net->rng), DATA, index, channel, packet);
        }
    }
}

static void memory_flush(Transport *self, Micros now) {
    ((MemoryNode *)self)->now = now;
}

static void memory_close(Transport *self, int peer) {
    MemoryNode *node = (MemoryNode *)self;
    if (node->connections[peer] >= 0) {
        post_reliably(node, node->connections[peer], HANG_UP, 0, (Bytes){0});
        let_go(node, peer);
    }
}

static void memory_dial(Transport *self, Micros now) {
    MemoryNode *node = (MemoryNode *)self;
    MemoryNet *net = node->net;
    node->now = now;
    vanish(node, 0);
    node->connections[0] = net->connection_count;
    *APPEND(net->connections, net->connection_count) =
        (MemoryConnection){.nodes = {node}, .address = node->address, .cut_until = node->cut_until};
    post_reliably(node, node->connections[0], CALL, 0, (Bytes){0});
}

static PeerStatus memory_status(const Transport *self, int peer) {
    const MemoryNode *node = (const MemoryNode *)self;
    (void)peer;
    return (PeerStatus){NET_MAX_PACKET, 0, 2 * node->net->faults.delay,
                        .bytes_received = node->bytes_received};
}

static void memory_destroy(Transport *self) {
    MemoryNode *node = (MemoryNode *)self;
    for (int peer = 0; peer < self->max_peers; peer++) {
        vanish(node, peer);
    }
    node->net->server = node->net->server == node ? NULL : node->net->server;
    delay_line_clear(&node->inbox);
    free(node->delivered);
    free(node->connections);
    free(node);
}

static MemoryNode *add_node(MemoryNet *net, End end, int max_peers, Address address) {
    static const TransportMethods METHODS = {memory_poll,   memory_send,    memory_flush,
                                             memory_close,  NULL,           memory_dial,
                                             memory_status, memory_destroy, .aim = NULL};
    MemoryNode *node = ALLOC(MemoryNode, 1);
    *node = (MemoryNode){{&METHODS, .max_peers = max_peers},
                         net,
                         end,
                         address,
                         .connections = ALLOC(int, max_peers)};
    for (int peer = 0; peer < max_peers; peer++) {
        node->connections[peer] = -1;
    }
    return node;
}

Transport *memory_net_listen(MemoryNet *net, int max_peers) {
    net->server = add_node(net, SERVER, max_peers, (Address){0});
    return &net->server->transport;
}

Transport *memory_net_client(MemoryNet *net, Address address) {
    return &add_node(net, CLIENT, 1, address)->transport;
}

void memory_net_partition(Transport *client, Micros now, Micros duration) {
    MemoryNode *node = (MemoryNode *)client;
    int index = node->connections[0];
    node->cut_until = later_of(node->cut_until, now + duration);
    if (index < 0) {
        return;
    }
    MemoryConnection *connection = &node->net->connections[index];
    connection->cut_until = node->cut_until;
    for (int end = CLIENT; end <= SERVER && duration >= NET_TIMEOUT; end++) {
        post(connection->nodes[end], now + NET_TIMEOUT, HANG_UP, index, 0, (Bytes){0});
    }
}

MemoryNet *memory_net_create(uint64_t seed) {
    MemoryNet *net = ALLOC(MemoryNet, 1);
    net->rng.state = seed;
    return net;
}

void memory_net_set_faults(MemoryNet *net, Faults faults) {
    net->faults = faults;
}

void memory_net_destroy(MemoryNet *net) {
    free(net->connections);
    free(net);
}
