// One secure server over a network in memory and two real sockets, with a client on each.
#include "common/net/net.h"
#include "tests/support/check.h"
#include "tests/support/memory.h"

enum {
    PARTS = 3
};

typedef struct End {
    Transport *transport;
    int peer;         // as the server knows it
    int heard, acked; // packets that it got, and that the server got from it
    bool has_ended;
} End;

typedef struct Party {
    MemoryNet *memory;
    Transport *server;
    End ends[PARTS];
    KeyPair keys[PARTS];
    int connects;
} Party;

static bool trusts(void *context, const PublicKey *key) {
    return !context && key;
}

// Every packet is one byte, the number of the client that it is from or for.
static void on_server_event(Party *party, const NetEvent *event) {
    for (int i = 0; event->kind == NET_CONNECTED && i < PARTS; i++) {
        if (key_equal(&event->key, &party->keys[i].public_key)) {
            party->ends[i].peer = event->peer;
            transport_admit(party->server, event->peer);
            party->connects++;
        }
    }
    if (event->kind == NET_RECEIVED) {
        End *end = &party->ends[event->packet.data[0]];
        assert_int_equal(event->peer, end->peer);
        end->acked++;
    }
}

static void pump(Party *party, Micros deadline) {
    assert_true(clock_now() < deadline);
    NetEvent event;
    PacketRoom room;
    while (transport_poll(party->server, clock_now(), &event)) {
        on_server_event(party, &event);
    }
    for (int inlet = 0; inlet < party->server->inlet_count; inlet++) {
        while (transport_poll_inlet(party->server, inlet, &event, &room)) {
            on_server_event(party, &event);
        }
    }
    transport_flush(party->server, clock_now());
    for (int i = 0; i < PARTS; i++) {
        End *end = &party->ends[i];
        while (transport_poll(end->transport, clock_now(), &event)) {
            end->has_ended |= event.kind == NET_DISCONNECTED;
            if (event.kind == NET_RECEIVED) {
                assert_int_equal(event.packet.data[0], i);
                end->heard++;
                transport_send(end->transport, 0, event.channel, event.packet);
            }
        }
        transport_flush(end->transport, clock_now());
    }
}

static Party gather(void) {
    Party party = {memory_net_create(1)};
    Transport *parts[PARTS] = {memory_net_listen(party.memory, 2)};
    Transport *clients[PARTS] = {memory_net_client(party.memory, address_loopback(1))};
    for (int i = 1; i < PARTS; i++) {
        Address bound;
        parts[i] =
            udp_listen(&(ListenDesc){address_loopback(0), 2, .inlets = 1}, &bound, &(Error){0});
        clients[i] = udp_client(bound, (Faults){0}, 0, &(Error){0});
    }
    KeyPair identity = key_pair_generate();
    party.server = secure_server(transport_join(parts, PARTS), &identity);
    for (int i = 0; i < PARTS; i++) {
        party.keys[i] = key_pair_generate();
        party.ends[i].transport = secure_client(clients[i], &party.keys[i], (Trust){trusts});
        transport_dial(party.ends[i].transport, clock_now());
    }
    for (Micros deadline = clock_deadline(20); party.connects < PARTS;) {
        pump(&party, deadline);
    }
    return party;
}

static void disperse(Party *party) {
    for (int i = 0; i < PARTS; i++) {
        transport_destroy(party->ends[i].transport);
    }
    transport_destroy(party->server);
    memory_net_destroy(party->memory);
}

TEST(each_client_hears_and_is_heard_by_its_own_part) {
    Party party = gather();
    SendQueue *queue = send_queue_create();
    for (int channel = 0; channel < NET_CHANNELS; channel++) {
        for (int i = 0; i < PARTS; i++) {
            send_queue_add(queue, party.server, party.ends[i].peer, channel,
                           (Bytes){&(uint8_t){(uint8_t)i}, 1});
        }
        send_queue_flush(queue);
        for (int i = 0; i < PARTS; i++) {
            for (Micros deadline = clock_deadline(20); party.ends[i].acked <= channel;) {
                pump(&party, deadline);
            }
            assert_int_equal(party.ends[i].heard, channel + 1);
        }
    }
    assert_int_equal(transport_status(party.server, 0).bytes_sent,
                     transport_status(party.server, party.ends[2].peer).bytes_sent);
    send_queue_destroy(queue);
    disperse(&party);
}

TEST(closing_a_peer_ends_that_one_alone) {
    Party party = gather();
    transport_send(party.server, party.ends[2].peer, 0, (Bytes){(const uint8_t[]){2}, 1});
    transport_close(party.server, party.ends[2].peer);
    for (Micros deadline = clock_deadline(20); !party.ends[2].has_ended;) {
        pump(&party, deadline);
    }
    assert_int_equal(party.ends[2].heard, 1);
    assert_false(party.ends[0].has_ended || party.ends[1].has_ended);
    disperse(&party);
}

RUN_TESTS(CASE(each_client_hears_and_is_heard_by_its_own_part),
          CASE(closing_a_peer_ends_that_one_alone))
