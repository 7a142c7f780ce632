// What a server sends, unsealed, through the codec, the session, the bot's checks and playback.
// The fuzzer could never guess a checksum or a zstd frame, so those are made right for it.
#include "client/bot/audit.h"
#include "client/core/playback.h"
#include "protocol/codec/compress.h"
#include "tests/fuzz/fuzz.h"

typedef struct Client {
    Session session;
    Playback playback;
    Transport *server;
    Reader *reader;
} Client;

static void on_map(void *context) {
    Client *client = context;
    playback_reset(&client->playback, client->session.welcome.tick_rate,
                   client->session.welcome.snapshot_rate);
}

static void on_view(void *context) {
    Client *client = context;
    Error ignored;
    audit_view(&client->session, &ignored);
    playback_add_view(&client->playback, &client->session.mirror.view, client->session.now);
    playback_advance(&client->playback, client->session.now);
}

static void send_message(const Client *client, const Message *message) {
    Buffer packet = {0};
    message_write(message, &packet);
    transport_send(client->server, 0, 0, buffer_bytes(&packet));
    buffer_free(&packet);
}

static void send_with_checksum(Client *client, Message *message) {
    Snapshot *snapshot = &message->snapshot;
    History *history = &client->session.mirror.history;
    Error ignored;
    delta_read(snapshot,
               snapshot->baseline_age
                   ? history_find(history, snapshot->tick - snapshot->baseline_age)
                   : NULL,
               history_draft(history), MAX_VIEW_ENTITIES, &ignored);
    snapshot->checksum = view_checksum(history_draft(history));
    send_message(client, message);
}

static void send_as_map(const Client *client, Bytes records) {
    Buffer frame = {0};
    compress_append(records, &frame);
    send_message(client, &(Message){MESSAGE_MAP, .map = {1, (uint32_t)frame.size}});
    send_message(client, &(Message){MESSAGE_MAP_PART, .map_part = buffer_bytes(&frame)});
    buffer_free(&frame);
}

static void deliver(Client *client, Bytes packet) {
    Message message;
    Error ignored;
    Bytes rest = packet;
    bool is_read = reader_next(client->reader, &rest, &message, &ignored);
    if (message.type == MESSAGE_LEVEL) {
        send_as_map(client, packet);
    } else if (is_read && message.type == MESSAGE_SNAPSHOT && message.snapshot.checksum % 2) {
        send_with_checksum(client, &message);
    } else {
        transport_send(client->server, 0, 0, packet);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    MemoryNet *net = memory_net_create(0);
    Client *client = ALLOC(Client, 1);
    client->server = memory_net_listen(net, 1);
    client->reader = reader_create(FROM_SERVER);
    Transport *transport = memory_net_client(net, (Address){0});
    Micros now = 0;
    session_start(&client->session, transport, &(Hello){.name = "fuzz"}, "",
                  (SessionListener){client, on_map, on_view}, now);
    session_watch_plans(&client->session, true);
    Bytes input = {data, size};
    for (Bytes packet; next_packet(&input, &packet);) {
        drain(client->server, now);
        deliver(client, packet);
        session_update(&client->session, now += SECOND / TICKS_PER_SECOND);
    }
    session_free(&client->session);
    playback_free(&client->playback);
    reader_destroy(client->reader);
    transport_destroy(transport);
    transport_destroy(client->server);
    memory_net_destroy(net);
    free(client);
    return 0;
}
