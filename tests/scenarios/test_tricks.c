// In the shipped games, a player who rejoins, renames, gives, changes team and quits at random is
// never richer or healthier than honest play would leave them. Real sessions, on a clock of our
// own.
#include "common/os/file.h"
#include "server/loader/loader.h"
#include "server/sim/reports.h"
#include "server/world/deals.h"
#include "tests/support/rig.h"
#include "tests/support/scratch.h"

enum {
    REVIVED_HP = 50,   // the most in any of them
    PAUSE_SECONDS = 6, // from the end of a round until all are healed, at most
};

typedef struct Table Table;

typedef struct Game {
    const char *name, *start;
    int seconds;
    bool new_names_are_whole; // as a wiped squad is that returns to the same spawn
    Order (*next_order)(Table *table);
    int (*round)(const Table *table); // it changes as one ends
    int (*most_worth)(Table *table, int players);
    int prices[8]; // of GOODS
} Game;

struct Table {
    const Game *game;
    Atlas atlas;
    Path folder, save;
    Rig *rig;
    Rng rng;
    Client *self, *friend; // the second is honest, or NULL
    int key, last_key;
    const char *team;
    int round;
    Micros round_seen_at;
    int wounded_tricks, most_beaten;
};

static const char *const GOODS[] = {"gold",  "medkit", "frag",      "flash",
                                    "smoke", "charge", "barricade", "mine"};

static const World *world_of(const Table *table) {
    return host_world(table->rig->host);
}

static int squad_of_client(const Client *client) {
    return (int)client->session.welcome.squad;
}

static int saved(const Table *table, const char *name) {
    return deals_note(world_of(table), NO_SQUAD, name).number;
}

static int count_of(const Client *client, const char *item) {
    return inventory_count(&client->session.status.inventory, item);
}

static void command(Client *client, Order order) {
    session_send(&client->session, &(Message){MESSAGE_ORDER, .order = order});
}

// NULL if it is turned away.
static Client *join(Table *table, int key, const char *team) {
    Hello hello = {PROTOCOL_VERSION};
    snprintf(hello.name, sizeof hello.name, "name%d", key);
    TEXT_COPY(hello.team, team);
    Client *client = rig_connect(table->rig, key, hello, address_loopback(1));
    rig_run(table->rig, 0.7f);
    if (client->session.phase != SESSION_PLAYING) {
        rig_kill(client);
        return NULL;
    }
    return client;
}

static void leave(Client *client) {
    session_leave(&client->session);
    rig_run(client->rig, 0.3f);
    rig_kill(client);
}

static void give_all(Client *from, const Client *to) {
    for (int i = 0; i < COUNT_OF(GOODS); i++) {
        Order order = {ORDER_GIVE, .subject = (uint32_t)squad_of_client(to)};
        TEXT_COPY(order.item, GOODS[i]);
        for (order.count = (uint32_t)count_of(from, GOODS[i]); order.count > 0; order.count /= 8) {
            command(from, order);
        }
    }
    rig_run(from->rig, 0.3f);
}

typedef struct Health {
    int hp, most, fallen;
} Health;

static Health health_of(const Table *table) {
    int squad = squad_of_client(table->self);
    const Sim *sim = world_sim(world_of(table), world_map_of(world_of(table), squad));
    Health health = {0};
    BodyReport body;
    for (int rank = 0; sim_report_soldier(sim, squad, rank, &body); rank++) {
        health.hp += body.hp;
        health.most += (int)body.unit->hp;
        health.fallen += body.hp == 0;
    }
    return health;
}

static int worth_of(const Table *table, const Client *client) {
    int worth = -deals_note(world_of(table), squad_of_client(client), "debt").number;
    for (int i = 0; i < COUNT_OF(GOODS); i++) {
        worth += table->game->prices[i] * count_of(client, GOODS[i]);
    }
    return worth;
}

// Each trick says whether the squad must be no healthier after it.

static bool rejoin(Table *table) {
    leave(table->self);
    table->self = join(table, table->key, "");
    return true;
}

static bool quit_for_a_while(Table *table) {
    leave(table->self);
    rig_run(table->rig, rng_between(&table->rng, 1, 12));
    table->self = join(table, table->key, "");
    return true;
}

static bool change_team(Table *table) {
    const char *other = strcmp(table->team, "west") == 0 ? "east" : "west";
    leave(table->self);
    table->self = table->team[0] ? join(table, table->key, other) : NULL;
    table->team = table->self ? other : table->team;
    table->self = table->self ? table->self : join(table, table->key, "");
    return true;
}

static bool take_a_new_name(Table *table) {
    Client *heir = join(table, table->key = ++table->last_key, table->team);
    give_all(table->self, heir);
    leave(table->self);
    table->self = heir;
    return !table->game->new_names_are_whole;
}

static bool fleece_a_new_name(Table *table) {
    Client *puppet = join(table, ++table->last_key, table->team);
    give_all(puppet, table->self);
    leave(puppet);
    return false;
}

static bool give_and_ask_for_more(Table *table) {
    bool stands = health_of(table).hp > 0; // or else it may be back by itself
    if (table->friend) {
        give_all(table->self, table->friend);
    }
    for (int i = 0; i < 2 && table->team[0]; i++) {
        command(table->self,
                (Order){ORDER_INTERACT_AT, {table->team[0] == 'w' ? 1.5f : 53.5f, 20.5f}});
        rig_run(table->rig, 1.5f);
        command(table->self, (Order){ORDER_CHOOSE, .choice = i ? 3 : 0});
    }
    return stands && health_of(table).hp > 0;
}

static void play_a_trick(Table *table) {
    static bool (*const TRICKS[])(Table *) = {
        rejoin,          quit_for_a_while,  change_team,
        take_a_new_name, fleece_a_new_name, give_and_ask_for_more};
    const Game *game = table->game;
    int trick = rng_below(&table->rng, COUNT_OF(TRICKS));
    if (table->round != game->round(table)) {
        table->round = game->round(table);
        table->round_seen_at = table->rig->now;
    }
    bool is_under_way = table->rig->now > table->round_seen_at + PAUSE_SECONDS * SECOND;
    Health before = health_of(table);
    bool must_not_heal = TRICKS[trick](table);
    assert_non_null(table->self);
    Health after = health_of(table);
    if (must_not_heal && is_under_way && table->round == game->round(table) &&
        before.hp < before.most) {
        table->wounded_tricks++;
        CHECK(after.hp <= before.hp + REVIVED_HP * int_min(before.fallen, 2) + 5,
              "seed %d: trick %d healed from %d to %d", (int)table->rig->seed, trick, before.hp,
              after.hp);
    }
    rig_run(table->rig, 1.2f);
    int worth = worth_of(table, table->self) + (table->friend ? worth_of(table, table->friend) : 0);
    int most = game->most_worth(table, table->friend ? 2 : 1);
    CHECK(worth <= most, "seed %d: after trick %d they are worth %d, and not %d at most",
          (int)table->rig->seed, trick, worth, most);
}

static void play_honestly(Table *table, int seconds) {
    for (int i = 0; i < seconds; i++) {
        command(table->self, table->game->next_order(table));
        rig_run(table->rig, 1);
    }
}

static Table *sit_down(const Game *game, uint32_t seed, const char *team, bool has_friend) {
    Table *table = ALLOC(Table, 1);
    *table = (Table){game,        .folder = scratch_make(), .rng = {seed}, .key = 2, .last_key = 2,
                     .team = team};
    Path world;
    Error error;
    CHECK(path_format(&world, &error, CONTENT_DIR "/%s", game->name) &&
              path_format(&table->save, &error, "%s/save", table->folder.text) &&
              atlas_load(&(AtlasDesc){world.text}, &table->atlas, NULL, &error),
          "%s", error.text);
    table->atlas.start = atlas_find_map(&table->atlas, game->start);
    table->rig = rig_open((Level){0}, (HostDesc){.atlas = &table->atlas, .seed = seed}, seed);
    rig_restart(table->rig, table->save.text);
    table->friend = has_friend ? join(table, 1, team) : NULL;
    table->self = join(table, table->key, team);
    return table;
}

static void get_up(Table *table) {
    assert_int_equal(world_script_errors(world_of(table)), 0);
    rig_close(table->rig);
    atlas_free(&table->atlas);
    scratch_remove(table->folder.text);
    free(table);
}

static void play_until(Table *table, bool (*is_done)(const Table *table)) {
    for (int seconds = 0; !is_done(table); seconds++) {
        assert_true(seconds < table->game->seconds);
        play_honestly(table, 1);
    }
}

// Alone, and then with a friend. Gives the most waves that were beaten.
static int play_each_way(const Game *game, const char *team) {
    const char *given = getenv("SORTIE_SEEDS");
    int wounded_tricks = 0;
    int beaten = 0;
    for (uint32_t seed = 1; seed <= (given ? strtoul(given, NULL, 10) : 2); seed++) {
        Table *table = sit_down(game, seed, team, seed % 2 == 0);
        while (table->rig->now < game->seconds * SECOND) {
            play_a_trick(table);
            play_honestly(table, rng_below(&table->rng, 8));
        }
        wounded_tricks += table->wounded_tricks;
        beaten = int_max(beaten, table->most_beaten);
        get_up(table);
    }
    print_message("%s: %d tricks were played wounded\n", game->name, wounded_tricks);
    assert_true(wounded_tricks >= 4);
    return beaten;
}

// The campaign, on a floor of Kestrel House, where each name gets a kit.

static Order walk_into_a_flat(Table *table) {
    return rng_chance(&table->rng, 0.5f) ? (Order){ORDER_MOVE, {12, 14.6f}}
                                         : (Order){ORDER_FIRE, .choice = FIRE_HOLD};
}

static int no_rounds(const Table *table) {
    return table->game->seconds;
}

static int one_kit_each(Table *table, int players) {
    return players * (4 + 2 + 1) * table->game->prices[1];
}

TEST(in_the_campaign) {
    play_each_way(&(Game){"campaign",
                          "ground",
                          100,
                          true,
                          walk_into_a_flat,
                          no_rounds,
                          one_kit_each,
                          {1, 1, 1, 1, 1, 1}},
                  "");
}

// Waves

static Order call_waves_and_meet_them(Table *table) {
    const Status *status = &table->self->session.status;
    if (status->speech.text[0]) {
        return (Order){ORDER_CHOOSE};
    }
    return strncmp(status->objective.text, "Next", 4) == 0
               ? (Order){ORDER_INTERACT_AT, status->marker}
           : rng_chance(&table->rng, 0.5f) && status->goal > 0
               ? (Order){ORDER_MOVE, status->marker}
               : (Order){ORDER_ATTACK_MOVE, {25.5f, 25.5f}};
}

static int waves_fought(const Table *table) {
    return 100 * saved(table, "games") + saved(table, "beaten") + saved(table, "on");
}

// The supplies, and each wave's pay for each.
static int honest_pay(Table *table, int players) {
    int pay = 0;
    table->most_beaten = int_max(table->most_beaten, saved(table, "beaten"));
    for (int wave = 1; wave <= table->most_beaten; wave++) {
        pay += 70 + 20 * wave + (wave == 1 ? 90 : 0);
    }
    return 60 + 4 * 10 + 2 * 15 + players * pay;
}

static const Game WAVES = {"waves",
                           "fort",
                           200,
                           false,
                           call_waves_and_meet_them,
                           waves_fought,
                           honest_pay,
                           {1, 25, 15, 10, 5, 0, 10, 15}};

TEST(in_waves) {
    assert_true(play_each_way(&WAVES, "") > 0);
}

static bool has_killed_some(const Table *table) {
    return table->self->session.status.progress >= 4;
}

static bool has_been_paid(const Table *table) {
    return count_of(table->self, "gold") >= 100;
}

TEST(a_wave_outlasts_a_quit_and_a_late_friend_has_a_kit_and_no_back_pay) {
    Table *table = sit_down(&WAVES, 1, "", false);
    play_until(table, has_killed_some);
    int hp = health_of(table).hp;
    uint32_t kills = table->self->session.status.progress;
    uint32_t enemies = table->self->session.status.goal;
    leave(table->self);
    rig_restart(table->rig, table->save.text);
    rig_run(table->rig, 30);
    table->self = join(table, table->key, "");
    assert_in_range(table->self->session.status.progress, kills, kills + 1);
    assert_int_equal(table->self->session.status.goal, enemies);
    assert_in_range(health_of(table).hp, hp - 60, hp);

    play_until(table, has_been_paid);
    command(table->self, (Order){ORDER_MOVE, {28.5f, 21}});
    Client *late = join(table, 1, "");
    rig_run(table->rig, 6);
    assert_int_equal(count_of(late, "medkit"), 2);
    assert_int_equal(count_of(late, "gold"), 0);
    give_all(late, table->self);
    assert_true(late->refusals[REFUSAL_LENT] > 0);
    give_all(table->self, late);
    assert_int_equal(count_of(late, "medkit"), 4);
    assert_true(count_of(late, "gold") >= 100);
    get_up(table);
}

// Versus

static Order make_for_the_ground(Table *table) {
    const Status *status = &table->self->session.status;
    return status->goal > 0 ? (Order){ORDER_MOVE, status->marker} : (Order){ORDER_STOP};
}

static int rounds_fought(const Table *table) {
    return 10 * saved(table, "begun") + saved(table, "rounds.west") + saved(table, "rounds.east");
}

// The Line's kit, which is worth as much as the Hunters'.
static int one_outfit_each(Table *table, int players) {
    return players * 2 * table->game->prices[2];
}

static const Game VERSUS = {
    "versus",          "town", 140, false, make_for_the_ground, rounds_fought, one_outfit_each,
    {0, 1, 2, 1, 1, 1}};

TEST(in_versus) {
    play_each_way(&VERSUS, "west");
}

static bool is_in_a_round(const Table *table) {
    return table->self->session.status.goal > 0;
}

TEST(a_late_friend_in_versus_waits_and_has_a_kit_and_gifts_go_with_their_giver) {
    Table *table = sit_down(&VERSUS, 1, "west", false);
    play_until(table, is_in_a_round);
    table->friend = table->self;
    table->self = join(table, 1, "west");
    assert_int_equal(health_of(table).hp, 0);
    rig_run(table->rig, 7);
    assert_true(health_of(table).hp > 0);
    give_all(table->friend, table->self);
    rig_run(table->rig, 2);
    assert_int_equal(count_of(table->self, "frag"), 2);
    leave(table->friend);
    rig_run(table->rig, 2);
    assert_int_equal(count_of(table->self, "frag"), 1);
    get_up(table);
}

RUN_TESTS(CASE(in_the_campaign), CASE(in_waves),
          CASE(a_wave_outlasts_a_quit_and_a_late_friend_has_a_kit_and_no_back_pay), CASE(in_versus),
          CASE(a_late_friend_in_versus_waits_and_has_a_kit_and_gifts_go_with_their_giver))
