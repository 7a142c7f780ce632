#include "tests/bench/drive.h"

#include "client/bot/roam.h"
#include "common/base/text.h"
#include "common/net/joined.h"
#include "common/net/secure.h"
#include "common/net/udp.h"
#include "common/os/process.h"
#include "common/os/threads.h"
#include "server/loader/loader.h"
#include "tests/bench/web_client.h"
#include "tests/support/check.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STARTS_A_TICK = 48,
    SETTLING_TICKS = 5 * TICKS_PER_SECOND,
    PATIENCE_TICKS = 60 * TICKS_PER_SECOND,
    HANDS = 2,
};

// Zero while the clock is the real one.
static Micros *game_time(void) {
    static Micros now;
    return &now;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker sends everyone's calls here
Micros __real_clock_now(void);

Micros __wrap_clock_now(void) {
    return *game_time() ? *game_time() : __real_clock_now();
}

static Micros real_time(void) {
    return __real_clock_now();
}
// NOLINTEND(bugprone-reserved-identifier)

typedef struct Player {
    Session session;
    Roamer roamer;
    Witness witness;
} Player;

typedef struct Crowd {
    Player *players;
    int started;
    Conduct conduct;
} Crowd;

static KeyPair key_of(int player) {
    return key_pair_from_secret(
        (const uint8_t[KEY_BYTES]){8, (uint8_t)player, (uint8_t)(player >> 8), 1});
}

static bool trusts(void *context, const PublicKey *key) {
    (void)context, (void)key;
    return true;
}

static void on_view(void *context) {
    Player *player = context;
    const View *view = &player->session.mirror.view;
    player->witness.snapshots++;
    for (const ViewEntity *seen = view->entities; seen < view->entities + view->count; seen++) {
        if (seen->kind == KIND_SOLDIER && seen->hp > 0 &&
            !session_is_friend(&player->session, seen)) {
            player->witness
                .enemy_ages[int_min(ticks_between(seen->tick, view->tick), OLDEST_AGE)]++;
        }
    }
}

static void on_drop(void *context) {
    ((Player *)context)->witness.drops++;
}

static void on_violation(void *context, const char *what) {
    fprintf(stderr, "%s\n", what);
    ((Player *)context)->witness.violations++;
}

static void start_player(Player *player, int number, Address server, bool is_browser) {
    KeyPair identity = key_of(number);
    Transport *line =
        is_browser ? web_client(server) : udp_client(server, (Faults){0}, 0, &(Error){0});
    assert_non_null(line);
    Hello hello = {.version = PROTOCOL_VERSION};
    snprintf(hello.name, sizeof hello.name, "p%d", number);
    player->roamer.rng = (Rng){(uint64_t)number + 1};
    session_start(&player->session, secure_client(line, &identity, (Trust){trusts}), &hello, "",
                  (SessionListener){player, .on_view = on_view, .on_drop = on_drop,
                                    .on_violation = on_violation},
                  clock_now());
}

static void play(void *context, int index, int hand) {
    (void)hand;
    Crowd *crowd = context;
    Player *player = &crowd->players[index];
    if (crowd->conduct == CONDUCT_ONE_SILENT && index == 0) {
        return;
    }
    if (crowd->conduct != CONDUCT_REST) {
        roam(&player->roamer, &player->session);
    }
    session_update(&player->session, clock_now());
}

static Witness add_up(const Crowd *crowd) {
    Witness all = {.first_players_snapshots = crowd->players->witness.snapshots};
    for (const Player *player = crowd->players; player < crowd->players + crowd->started;
         player++) {
        all.playing += player->session.phase == SESSION_PLAYING;
        all.violations += player->witness.violations;
        all.drops += player->witness.drops;
        all.snapshots += player->witness.snapshots;
        for (int age = 0; age <= OLDEST_AGE; age++) {
            all.enemy_ages[age] += player->witness.enemy_ages[age];
        }
    }
    return all;
}

static void be_the_crowd(int line, Address server, int count, bool are_browsers) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    assert_true(process_allow_open_files(count + 64, &(Error){0}));
    Crowd crowd = {ALLOC(Player, count)};
    Crew *crew = threads_start(HANDS);
    while (read(line, &crowd.conduct, sizeof crowd.conduct) > 0) {
        *game_time() += SECOND / TICKS_PER_SECOND;
        for (int i = 0; i < STARTS_A_TICK && crowd.started < count; i++, crowd.started++) {
            start_player(&crowd.players[crowd.started], crowd.started, server, are_browsers);
        }
        crew_share(crew, crowd.conduct == CONDUCT_SILENT ? 0 : crowd.started, play, &crowd);
        Witness witness = add_up(&crowd);
        assert_int_equal(write(line, &witness, sizeof witness), sizeof witness);
    }
    _exit(0);
}

static void share_if_asked(Crew *crew, int count, Chore *chore, void *context) {
    Drive *drive = (Drive *)crew;
    crew_share(drive->uses_threads ? drive->threads : NULL, count, chore, context);
}

static Saved spread_over(const Atlas *atlas, int clients) {
    Saved saved = {.seed = 1};
    for (int i = 0; i < clients; i++) {
        SavedPlayer *player = APPEND(saved.players, saved.player_count);
        *player = (SavedPlayer){(uint32_t)i + 1};
        memcpy(player->key, key_of(i).public_key.bytes, KEY_BYTES);
        snprintf(player->name, sizeof player->name, "p%d", i);
        TEXT_COPY(player->map, atlas->maps[i % atlas->map_count].name);
    }
    return saved;
}

// As sortie-server has it, beside the UDP port.
static Transport *add_site(Drive *drive, Transport *udp, Address *bound) {
    SiteDesc desc = {.folder = "", .max_peers = udp->max_peers};
    Error error;
    CHECK(ip_parse(text_bytes("127.0.0.1"), &desc.ip) && (drive->site = site_open(&desc, &error)),
          "%s", error.text);
    bound->port = desc.port;
    return transport_join((Transport *[]){udp, site_transport(drive->site)}, 2);
}

void drive_listen(Drive *drive, int clients, bool are_browsers) {
    *drive = (Drive){{HANDS, share_if_asked}, .clients = clients, .uses_threads = true};
    *game_time() = drive->now = real_time();
    Error error;
    Address bound;
    Log log = log_to_stderr("sortie-bench");
    Transport *udp = udp_listen(
        &(ListenDesc){address_loopback(0), clients, .log = log, .inlets = HANDS}, &bound, &error);
    int ends[2] = {-1, -1};
    assert_true(udp && socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    udp = are_browsers ? add_site(drive, udp, &bound) : udp;
    if ((drive->crowd = fork()) == 0) {
        be_the_crowd(ends[1], bound, clients, are_browsers);
    }
    close(ends[1]);
    drive->line = ends[0];
    drive->threads = threads_start(HANDS);
    KeyPair identity = key_pair_generate();
    drive->transport = secure_server(udp, &identity);
}

void drive_open(Drive *drive, const char *world, const char *save, Conduct conduct) {
    *game_time() = drive->now;
    Error error;
    Log log = log_to_stderr("sortie-bench");
    int clients = drive->clients;
    CHECK(atlas_load_path(world, &log, &drive->atlas, NULL, &error), "%s", error.text);
    Saved saved;
    if (save) {
        CHECK(drive->store = store_open(save, 1, &saved, &error), "%s", error.text);
        saved_free(&saved);
    }
    saved = spread_over(&drive->atlas, clients);
    log.least = LOG_WARNING;
    drive->host =
        host_create(&(HostDesc){drive->transport, &drive->atlas, rules_default(), 1,
                                .max_clients = clients, .log = log, .store = drive->store,
                                .saved = &saved, .crew = &drive->crew, .has_no_threads = true},
                    &error);
    CHECK(drive->host, "%s", error.text);
    for (int tick = 0, settled = 0; settled < SETTLING_TICKS; tick++) {
        CHECK(tick < PATIENCE_TICKS, "only %d got in", drive->witness.playing);
        drive_tick(drive, conduct);
        settled += drive->witness.playing == clients;
    }
}

double drive_tick(Drive *drive, Conduct conduct) {
    assert_true(write(drive->line, &conduct, sizeof conduct) > 0 &&
                read(drive->line, &drive->witness, sizeof drive->witness) > 0);
    *game_time() = drive->now += SECOND / TICKS_PER_SECOND;
    Micros began = real_time();
    drive->cpu -= clock_cpu();
    host_tick(drive->host, clock_now());
    drive->cpu += clock_cpu();
    return (double)(real_time() - began) / MILLISECOND;
}

void drive_close(Drive *drive) {
    assert_int_equal(drive->witness.playing, drive->clients);
    assert_int_equal(drive->witness.violations + drive->witness.drops, 0);
    kill(drive->crowd, SIGKILL);
    waitpid(drive->crowd, NULL, 0);
    close(drive->line);
    assert_true(host_destroy(drive->host));
    store_close(drive->store);
    threads_stop(drive->threads);
    transport_destroy(drive->transport);
    site_close(drive->site);
    atlas_free(&drive->atlas);
    *game_time() = 0;
}
