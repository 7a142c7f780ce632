// Starting on a large save, and memory over many portal crossings. The host, its threads, its save
// and its clients are real; the network is in memory, and the clock runs as fast as they can go.
#include "common/base/text.h"
#include "common/net/secure.h"
#include "server/loader/loader.h"
#include "tests/bench/bench.h"
#include "tests/bench/probe.h"

#include "tests/support/rig.h"
#include "tests/support/tale.h"
#include <unistd.h>

#include <jansson.h>

enum {
    MAPS = 100,
    FLAGS = 100000,
    CROSSINGS = 10000,
    SIDE = 48
};

typedef struct Game {
    Atlas atlas;
    Store *store;
    MemoryNet *net;
    Transport *transport;
    Host *host;
    Micros now;
    int players, crossings;
    Session sessions[MAPS];
} Game;

static KeyPair key_of(int player) {
    return key_pair_from_secret((const uint8_t[KEY_BYTES]){8, (uint8_t)player});
}

// A ring of maps, each with a portal to the next.
static void write_maps(const char *folder, int count) {
    char grid[SIDE * (SIDE + 1) + 1] = "";
    for (int i = 0; i < SIDE * (SIDE + 1); i++) {
        grid[i] = (char)(i % (SIDE + 1) == SIDE ? '\n' : i > 400 && i % 11 == 0 ? '#' : '.');
    }
    json_t *objects = json_object();
    Path path;
    Error error;
    for (int map = 0; map < count; map++) {
        char name[16];
        char next[16];
        snprintf(name, sizeof name, "m%d", map);
        snprintf(next, sizeof next, "m%d", (map + 1) % count);
        json_object_set_new(objects, name,
                            json_pack("[{ss s[ff]} {ss s[ff] ss}]", "type", "spawn", "at", 3.5, 3.5,
                                      "type", "portal", "at", 5.5, 3.5, "map", next));
        assert_true(path_format(&path, &error, "%s/%s.txt", folder, name) &&
                    file_remove(path.text, &error) &&
                    file_append(path.text, text_bytes(grid), &error));
    }
    json_t *settings = json_pack("{so}", "objects", objects);
    assert_true(path_format(&path, &error, "%s/world.json", folder));
    json_dump_file(settings, path.text, 0);
    json_decref(settings);
}

static void write_save(const char *path, int players, int flags) {
    Saved saved;
    Error error;
    Store *store = store_open(path, 1, &saved, &error);
    Batch batch = {ALLOC(SavedPlayer, players), players, ALLOC(Deed, flags), flags};
    for (int i = 0; i < players; i++) {
        SavedPlayer *player = &batch.players[i];
        player->account = (uint32_t)i + 1;
        memcpy(player->key, key_of(i).public_key.bytes, KEY_BYTES);
        snprintf(player->name, sizeof player->name, "p%d", i);
        snprintf(player->map, sizeof player->map, "m%d", i);
    }
    for (int i = 0; i < flags; i++) {
        snprintf(batch.deeds[i].guard.text, sizeof(FlagKey), "m%d/chest@%d,0", i % MAPS, i);
    }
    CHECK(store && store_write(store, &batch, &error), "%s", error.text);
    store_close(store);
    saved_free(&saved);
    FREE_ALL(batch.players, batch.deeds);
}

static void step(Game *game) {
    host_tick(game->host, game->now += RIG_TICK);
    for (int i = 0; i < game->players; i++) {
        session_update(&game->sessions[i], game->now);
    }
}

static void count_crossing(void *context, const Event *event) {
    ((Game *)context)->crossings += event->type == EVENT_TRAVELLED;
}

static bool trusts(void *context, const PublicKey *key) {
    return context && key;
}

static void start(Game *game, const char *folder, const char *save) {
    Saved saved;
    Error error;
    KeyPair identity = key_of(255);
    game->net = memory_net_create(1);
    game->transport = secure_server(memory_net_listen(game->net, 2 * MAPS), &identity);
    CHECK(atlas_load(&(AtlasDesc){folder}, &game->atlas, NULL, &error) &&
              (game->store = store_open(save, 1, &saved, &error)) &&
              (game->host = host_create(&(HostDesc){game->transport, &game->atlas, rules_default(),
                                                    .store = game->store, .saved = &saved},
                                        &error)),
          "%s", error.text);
    for (int i = 0; i < game->players; i++) {
        Hello hello = {PROTOCOL_VERSION};
        snprintf(hello.name, sizeof hello.name, "p%d", i);
        identity = key_of(i);
        Transport *wire = memory_net_client(game->net, address_loopback(1));
        session_start(&game->sessions[i], secure_client(wire, &identity, (Trust){trusts, game}),
                      &hello, "", (SessionListener){game, .on_event = count_crossing}, game->now);
    }
    for (int i = 0; i < game->players; i++) {
        while (!game->sessions[i].has_played) {
            step(game);
        }
        assert_non_null(world_sim(host_world(game->host), i));
    }
}

static double memory_after(Game *game, int crossings) {
    for (int goal = game->crossings + crossings, tick = 0; game->crossings < goal; tick++) {
        Session *session = &game->sessions[tick % game->players];
        session_send(session,
                     &(Message){MESSAGE_ORDER, .order = {ORDER_INTERACT_AT, {5.5f, 3.5f}}});
        if (tick % 3 == 0) {
            step(game);
        }
    }
    return probe_memory(getpid());
}

static void stop(Game *game) {
    for (int i = 0; i < game->players; i++) {
        Transport *transport = game->sessions[i].transport;
        session_free(&game->sessions[i]);
        transport_destroy(transport);
    }
    host_destroy(game->host);
    store_close(game->store);
    transport_destroy(game->transport);
    memory_net_destroy(game->net);
    atlas_free(&game->atlas);
    free(game);
}

void bench_world(Table *table) {
    double milliseconds[2];
    for (int large = 0; large < 2; large++) {
        Tale *tale = tale_open("m0.txt", "S", NULL);
        Game *game = ALLOC(Game, 1);
        game->players = large ? MAPS : 1;
        Path save;
        Error error;
        assert_true(path_format(&save, &error, "%s/.save", tale->folder));
        write_maps(tale->folder, game->players);
        write_save(save.text, game->players, large ? FLAGS : 0);
        Micros began = clock_now();
        start(game, tale->folder, save.text);
        milliseconds[large] = 1000 * micros_to_seconds(clock_now() - began);
        if (large) {
            table_add(table,
                      "starting until all play: 100 maps and 100,000 flags, beside 1 and none",
                      milliseconds[1], milliseconds[0], "ms");
            double before = memory_after(game, CROSSINGS / 10);
            table_add_target(table, "memory after 10,000 more portal crossings, beside after 1,000",
                             memory_after(game, CROSSINGS), before, "MiB", 1.1);
        }
        stop(game);
        tale_close(tale);
    }
}
