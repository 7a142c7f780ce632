// A whole server and its player in one thread, with no socket, on a clock that the test turns.
#include "common/base/text.h"
#include "common/net/pair.h"
#include "common/net/secure.h"
#include "server/service/server.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"

typedef struct Solo {
    ServerSettings settings;
    Server *server;
    Transport *client;
    Session session;
    Micros now;
} Solo;

static void solo_open(Solo *solo, const char *save) {
    solo->settings = server_settings_default();
    solo->settings.map = "arena";
    solo->settings.save_path = save;
    solo->settings.host.log = (Log){0};
    solo->settings.host.has_no_threads = true;
    Error error;
    Transport *wire;
    transport_pair(&wire, &solo->client);
    solo->server = server_load(&solo->settings, &error);
    KeyPair identity = key_pair_generate();
    CHECK(solo->server && server_open(solo->server, wire, &identity, &error), "%s", error.text);
    identity = key_pair_generate();
    solo->client = secure_client(solo->client, &identity, (Trust){rig_trusts, solo});
    solo->now = SECOND;
    session_start(&solo->session, solo->client, &(Hello){PROTOCOL_VERSION, "ann"}, "",
                  (SessionListener){0}, solo->now);
}

// At 60 frames a second. Returns how many ticks the server ran, or -1 if it stopped.
static int play_frames(Solo *solo, int frames) {
    int ticks = 0;
    for (int frame = 0; frame < frames; frame++, solo->now += SECOND / 60) {
        for (; server_due(solo->server) <= solo->now; ticks++) {
            if (!server_tick(solo->server, solo->now)) {
                return -1;
            }
        }
        session_update(&solo->session, solo->now);
    }
    return ticks;
}

TEST(a_game_is_played_and_saved_inside_its_client) {
    Path folder = scratch_make();
    Path save;
    assert_true(path_format(&save, &(Error){0}, "%s/solo.sqlite", folder.text));
    Solo *solo = ALLOC(Solo, 1);
    solo_open(solo, save.text);
    play_frames(solo, 60);
    const View *view = &solo->session.mirror.view;
    assert_true(solo->session.has_played && view->count > 0);

    Tick before = view->tick;
    int ticks = play_frames(solo, 600);
    assert_in_range(ticks, 10 * TICKS_PER_SECOND - 1, 10 * TICKS_PER_SECOND + 1);
    assert_int_equal(view->tick - before, ticks);

    server_stop(solo->server);
    assert_int_equal(play_frames(solo, 60), -1);
    assert_true(server_close(solo->server));
    Saved saved;
    assert_true(store_peek(save.text, &saved, &(Error){0}) && saved.player_count == 1);
    assert_string_equal(saved.players[0].name, "ann");
    saved_free(&saved);
    session_free(&solo->session);
    transport_destroy(solo->client);
    free(solo);
    scratch_remove(folder.text);
}

static void expect(Transport *end, NetEventKind kind) {
    NetEvent event;
    assert_true(transport_poll(end, 0, &event));
    assert_int_equal(event.kind, kind);
}

TEST(a_pair_gives_a_new_connection_nothing_of_the_last) {
    Transport *server;
    Transport *client;
    transport_pair(&server, &client);
    transport_dial(client, 0);
    expect(server, NET_CONNECTED);
    transport_dial(client, 0);
    transport_send(server, 0, 0, text_bytes("stale"));
    expect(server, NET_DISCONNECTED);
    expect(server, NET_CONNECTED);
    transport_destroy(server);
    expect(client, NET_CONNECTED);
    expect(client, NET_DISCONNECTED);
    transport_dial(client, 0);
    expect(client, NET_DISCONNECTED);
    transport_destroy(client);
}

RUN_TESTS(CASE(a_game_is_played_and_saved_inside_its_client),
          CASE(a_pair_gives_a_new_connection_nothing_of_the_last))
