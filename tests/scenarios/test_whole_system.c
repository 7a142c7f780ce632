// The real host and real sessions on a bad network, with players coming, going and being cut off.
// A failure names its seed; SORTIE_SEED=N runs that one alone.
#include "client/bot/roam.h"
#include "server/formats/map/arena.h"
#include "tests/support/rig.h"

enum {
    SEEDS = 1000,
    PLAYERS = 4,
    STORM_TICKS = 7 * TICKS_PER_SECOND,
    CALM_TICKS = 30 * TICKS_PER_SECOND
};

typedef struct Storm {
    Rig *rig;
    Rng rng;
    Client *clients[PLAYERS];
    Roamer roamers[PLAYERS];
    int drops;
} Storm;

static void arrive(Storm *storm, int player) {
    Hello hello = {PROTOCOL_VERSION, {(char)('a' + player)}};
    storm->clients[player] = rig_connect(storm->rig, player, hello, address_loopback(1));
}

static void disturb(Storm *storm, int player) {
    Client *client = storm->clients[player];
    switch (rng_below(&storm->rng, 5)) {
    case 0:
        memory_net_partition(client->wire, storm->rig->now,
                             rng_below(&storm->rng, 2000) * MILLISECOND);
        break;
    case 1:
        memory_net_partition(client->wire, storm->rig->now,
                             (4 + rng_below(&storm->rng, 8)) * SECOND);
        break;
    case 2:
        session_leave(&client->session);
        break;
    case 3:
        client->frozen = !client->frozen;
        break;
    default:
        storm->drops += client->drops;
        rig_kill(client);
        arrive(storm, player);
    }
}

static void step(Storm *storm) {
    for (int player = 0; player < PLAYERS; player++) {
        Client *client = storm->clients[player];
        roam(&storm->roamers[player], &client->session);
        if (session_is_over(&client->session)) { // it left, or was cut off before it ever got in
            CHECK(client->session.phase == SESSION_LEFT || client->session.goodbye == GOODBYE_NONE,
                  "seed %llu: %s", (unsigned long long)storm->rig->seed,
                  client->session.failure.text);
            rig_kill(client);
            arrive(storm, player);
        }
    }
    rig_step(storm->rig);
}

// A bit for each player. They are not all sent a snapshot in the same tick.
static unsigned who_is_exact(const Storm *storm) {
    unsigned exact = 0;
    for (int player = 0; player < PLAYERS; player++) {
        const Client *client = storm->clients[player];
        exact |= (unsigned)(client->session.phase == SESSION_PLAYING &&
                            rig_mirror_is_exact(storm->rig, client))
                 << player;
    }
    return exact;
}

// Returns how many times a session had to reconnect.
static int weather(uint64_t seed) {
    Storm storm = {.rng = {seed}};
    Rng *rng = &storm.rng;
    // Half of the runs have the tick counter wrap in the middle.
    HostDesc desc = {.seed = (uint32_t)seed,
                     .tick = seed % 2 ? UINT32_MAX - 100 : 0,
                     .snapshot_rate = seed % 3 ? 30 : 12};
    storm.rig = rig_open(arena_build(), desc, seed);
    Faults faults = {.loss = rng_between(rng, 0, 0.3f)};
    faults.duplication = rng_between(rng, 0, 0.2f);
    faults.delay = rng_below(rng, 120) * MILLISECOND;
    faults.jitter = rng_below(rng, 100) * MILLISECOND;
    memory_net_set_faults(storm.rig->net, faults);
    for (int player = 0; player < PLAYERS; player++) {
        storm.roamers[player].rng.state = rng_next(rng);
        arrive(&storm, player);
    }
    for (int tick = 0; tick < STORM_TICKS; tick++) {
        if (rng_below(rng, 40) == 0) {
            disturb(&storm, rng_below(rng, PLAYERS));
        }
        step(&storm);
    }
    memory_net_set_faults(storm.rig->net, (Faults){0});
    for (int player = 0; player < PLAYERS; player++) {
        storm.clients[player]->frozen = false;
    }
    unsigned exact = 0;
    for (int tick = 0; (exact |= who_is_exact(&storm)) != (1u << PLAYERS) - 1; tick++) {
        CHECK(tick < CALM_TICKS, "seed %llu: the mirrors never matched the server",
              (unsigned long long)seed);
        step(&storm);
    }
    for (int player = 0; player < PLAYERS; player++) {
        storm.drops += storm.clients[player]->drops;
    }
    rig_close(storm.rig);
    return storm.drops;
}

TEST(every_mirror_ends_equal_to_the_servers_view) {
    const char *only = getenv("SORTIE_SEED");
    if (only) {
        weather(strtoull(only, NULL, 10));
        return;
    }
    int drops = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        drops += weather(seed);
    }
    print_message("%d seeds, %d reconnections\n", SEEDS, drops);
    assert_true(drops > SEEDS / 10);
}

RUN_TESTS(CASE(every_mirror_ends_equal_to_the_servers_view))
