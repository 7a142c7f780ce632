// The size of snapshots in a fight of 64 bots, beside the same views written out in full.
#include "client/bot/roam.h"
#include "client/core/login.h"
#include "protocol/codec/packed.h"
#include "tests/bench/bench.h"
#include "tests/bench/probe.h"
#include "tests/support/check.h"

#include <msgpack.h>

enum {
    OTHER_BOTS = 63,
    SECONDS = 20
};

// The 64th bot. It is its own transport, so as to see each message on its way to its session.
typedef struct Counter {
    Transport transport, *inner;
    Reader *reader;
    Session session;
    double snapshots, bytes, full_bytes, changes, change_bytes, idle_changes;
} Counter;

static void count_changes(Counter *counter, Ints changes) {
    for (int at = 0; at < changes.count;
         at += 2 + __builtin_popcount((uint32_t)changes.values[at + 1])) {
        counter->changes++;
        counter->idle_changes += changes.values[at + 1] == 0;
    }
}

// Everything in a snapshot but its shots and hits is put down to the entities that it changes.
static bool poll_and_count(Transport *self, Micros now, NetEvent *event) {
    Counter *counter = (Counter *)self;
    Message message;
    bool has_event = transport_poll(counter->inner, now, event);
    if (has_event && event->kind == NET_RECEIVED &&
        reader_packet(counter->reader, event->packet, &message, &(Error){0}) &&
        message.type == MESSAGE_SNAPSHOT) {
        counter->snapshots++;
        counter->bytes += (double)event->packet.size;
        counter->change_bytes += (double)event->packet.size;
        for (int i = 0; i < message.snapshot.effects.count; i++) {
            counter->change_bytes -= packed_int_size(message.snapshot.effects.values[i]);
        }
        count_changes(counter, message.snapshot.changes);
    }
    return has_event;
}

static void pass_send(Transport *self, int peer, int channel, Bytes packet) {
    transport_send(((Counter *)self)->inner, peer, channel, packet);
}

static void pass_flush(Transport *self, Micros now) {
    transport_flush(((Counter *)self)->inner, now);
}

static void pass_close(Transport *self, int peer) {
    transport_close(((Counter *)self)->inner, peer);
}

static PeerStatus pass_status(const Transport *self, int peer) {
    return transport_status(((const Counter *)self)->inner, peer);
}

static void pass_dial(Transport *self, Micros now) {
    transport_dial(((Counter *)self)->inner, now);
}

static int count_bytes(void *total, const char *bytes, size_t size) {
    (void)bytes;
    *(double *)total += (double)size;
    return 0;
}

static msgpack_packer *key(msgpack_packer *packer, const char *name) {
    msgpack_pack_str_with_body(packer, name, strlen(name));
    return packer;
}

// With only the fields that anyone would need to draw it.
static void write_in_full(void *context) {
    Counter *counter = context;
    const View *view = &counter->session.mirror.view;
    msgpack_packer packer = {&counter->full_bytes, count_bytes};
    msgpack_pack_array(&packer, (size_t)view->count);
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        msgpack_pack_map(&packer, 7);
        msgpack_pack_uint32(key(&packer, "id"), view_entity_id(entity));
        msgpack_pack_float(key(&packer, "x"), view_entity_position(entity).x);
        msgpack_pack_float(key(&packer, "y"), view_entity_position(entity).y);
        msgpack_pack_float(key(&packer, "facing"), entity->facing);
        msgpack_pack_uint32(key(&packer, "hp"), entity->hp);
        msgpack_pack_uint32(key(&packer, "kind"), entity->kind);
        msgpack_pack_uint32(key(&packer, "squad"), entity->squad);
    }
}

static void join_in(Counter *counter, const Subject *server) {
    static const TransportMethods METHODS = {
        poll_and_count,        pass_send,        pass_flush, pass_close,
        .status = pass_status, .dial = pass_dial};
    Login login;
    Error error;
    CHECK(login_prepare(&login, &(LoginDesc){server->address, "counter", .guest = true}, &error) &&
              (counter->inner = login_open(&login, (Faults){0}, 1, &error)),
          "%s", error.text);
    counter->transport = (Transport){&METHODS, .max_peers = 1};
    counter->reader = reader_create(FROM_SERVER);
    session_start(&counter->session, &counter->transport, &login.hello, "",
                  (SessionListener){counter, .on_view = write_in_full}, clock_now());
    Roamer roamer = {.rng = {1}};
    for (Micros end = clock_deadline(SECONDS); clock_now() < end;
         clock_sleep_until(clock_now() + 8 * MILLISECOND)) {
        roam(&roamer, &counter->session);
        session_update(&counter->session, clock_now());
    }
    assert_int_equal(counter->session.phase, SESSION_PLAYING);
    session_free(&counter->session);
    reader_destroy(counter->reader);
    transport_destroy(counter->inner);
    login_release(&login);
}

void bench_snapshots(Table *table) {
    Subject server;
    subject_start(&server, NULL, NULL, TICKS_PER_SECOND);
    subject_send_bots(&server, OTHER_BOTS, 0);
    Counter counter = {0};
    join_in(&counter, &server);
    subject_stop(&server);
    table_add_target(table, "a snapshot of a 64-bot fight, beside full msgpack maps",
                     counter.bytes / counter.snapshots, counter.full_bytes / counter.snapshots, "B",
                     0.1);
    table_add_limit(table, "  for each changed entity", counter.change_bytes / counter.changes, 7,
                    "B");
    table_add_limit(table, "  unchanged entities that are mentioned", counter.idle_changes, 0, "");
}
