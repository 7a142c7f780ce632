// The shipped world, played to its end by scripted players through real sessions.
#include "common/os/file.h"
#include "server/loader/loader.h"
#include "tests/support/rig.h"
#include "tests/support/tale.h"

enum {
    SEEDS = 2
};

typedef enum Act {
    ACT_USE,    // and give the first answer to whatever is said
    ACT_CLEAR,  // advance to the point, fighting
    ACT_BREACH, // with a flash
    ACT_PLANT,
    ACT_WAIT,
    ACT_END,
} Act;

// It is repeated until the flag is set or, for a map's name, the squad is there. With neither, it
// is done once.
typedef struct Step {
    Act act;
    Vec2 at;
    const char *until;
} Step;

// clang-format off
#define BRIEFING {ACT_BREACH, {25, 13.5f}}, {ACT_CLEAR, {29, 13.5f}, "farm/kitchen"}, {ACT_USE, {35.5f, 13.5f}, "story/briefed"}
#define KIT {ACT_WAIT, .until = "farm/kitchen"}, {ACT_USE, {36.5f, 17.5f}, "story/kitted"}
#define BARN {ACT_CLEAR, {48.5f, 5.5f}, "farm/sentry"}, {ACT_PLANT, {56.5f, 10.1f}}, {ACT_CLEAR, {56.5f, 12.3f}, "farm/barn"}
#define TO_VILLAGE {ACT_WAIT, .until = "farm/barn"}, {ACT_USE, {69.5f, 13.5f}, "village"}
#define WARDEN(flag) {ACT_USE, {14.5f, 10.5f}, "story/" flag}
#define MILL {ACT_CLEAR, {56, 8}, "village/mill"}, {ACT_USE, {59.5f, 5.5f}}
#define ORCHARD {ACT_CLEAR, {54, 31}, "village/orchard"}, {ACT_USE, {58.5f, 35.5f}}
#define SHOP {ACT_USE, {26.5f, 11.5f}}
#define TO_DISTRICT {ACT_USE, {16.5f, 1.5f}, "district"}
#define DEPOT {ACT_CLEAR, {38, 29}, "district/checkpoint"}, {ACT_CLEAR, {54, 36}, "district/yard"}, {ACT_CLEAR, {67, 39}, "district/depot"}, {ACT_USE, {71.5f, 36.5f}, "story/key"}
#define TO_HOUSE {ACT_USE, {38.5f, 9.5f}, "ground"}
#define FLAT(storey, number, x, y) {ACT_CLEAR, {x, y}, storey "/flat" number}
#define GROUND FLAT("ground", "2", 12, 14.6f), FLAT("ground", "3", 23.5f, 3.4f), FLAT("ground", "6", 31.5f, 17.6f), {ACT_USE, {28.5f, 1.55f}, "ground/key7"}, FLAT("ground", "7", 44, 3.2f)
#define UPSTAIRS {ACT_USE, {50.9f, 10.3f}, "upper"}
#define UPPER FLAT("upper", "16", 43, 16.5f), FLAT("upper", "13", 31.8f, 5.2f), FLAT("upper", "12", 20, 15.5f), FLAT("upper", "9", 10.5f, 4), {ACT_CLEAR, {3.5f, 9}, "upper/last"}, {ACT_USE, {1.7f, 10.3f}, "story/relay"}
#define HOMEWARDS {ACT_USE, {1.6f, 10.3f}, "district"}, {ACT_USE, {38.5f, 58.5f}, "village"}, WARDEN("ending")

// clang-format on

static const Step ALONE[] = {BRIEFING,
                             KIT,
                             BARN,
                             TO_VILLAGE,
                             WARDEN("asked"),
                             MILL,
                             ORCHARD,
                             WARDEN("gate"),
                             SHOP,
                             TO_DISTRICT,
                             DEPOT,
                             TO_HOUSE,
                             GROUND,
                             UPSTAIRS,
                             UPPER,
                             {ACT_USE, {50.9f, 10.3f}, "ground"},
                             HOMEWARDS,
                             {ACT_END}};
static const Step FIRST_PLAYER[] = {
    BRIEFING, {ACT_WAIT, .until = "story/kitted"},    BARN,           TO_VILLAGE,  WARDEN("asked"),
    MILL,     {ACT_WAIT, .until = "village/orchard"}, WARDEN("gate"), TO_DISTRICT, DEPOT,
    TO_HOUSE, {ACT_WAIT, .until = "ground/flat7"},    UPSTAIRS,       UPPER,       {ACT_END}};
static const Step SECOND_PLAYER[] = {KIT,
                                     TO_VILLAGE,
                                     ORCHARD,
                                     SHOP,
                                     {ACT_WAIT, .until = "story/key"},
                                     TO_DISTRICT,
                                     TO_HOUSE,
                                     GROUND,
                                     {ACT_WAIT, .until = "story/relay"},
                                     HOMEWARDS,
                                     {ACT_END}};

typedef struct Player {
    Client *client;
    const Step *step;
    bool has_tried;
    int answers;
} Player;

typedef struct Party {
    int wounds, standing;
    bool is_busy;
    const ViewEntity *fallen;
} Party;

static Party muster(const Session *session) {
    Party squad = {0};
    const View *view = &session->mirror.view;
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        if (session_owns(session, entity)) {
            squad.wounds += entity->hp > 0 ? int_min(110, 150 - entity->hp) : 0;
            squad.standing += entity->hp > 0;
            squad.fallen =
                entity->hp == 0 && !(entity->stance & STANCE_DEAD) ? entity : squad.fallen;
            squad.is_busy |= entity->state == STATE_REVIVING ||
                             (entity->state >= STATE_MOVING && entity->state <= STATE_YIELDING);
        }
    }
    return squad;
}

static void give(Player *player, Order order) {
    session_send(&player->client->session, &(Message){MESSAGE_ORDER, .order = order});
}

static bool is_done(const Player *player) {
    const char *until = player->step->until;
    return !until ? player->has_tried
                  : flags_has(world_flags(host_world(player->client->rig->host)), until) ||
                        strcmp(player->client->session.level.name, until) == 0;
}

static void play(Player *player) {
    const Session *session = &player->client->session;
    Party squad = muster(session);
    if (session->phase != SESSION_PLAYING || squad.is_busy || squad.standing == 0 ||
        player->step->act == ACT_END) {
        return;
    }
    if (squad.wounds >= 200 && inventory_count(&session->status.inventory, "medkit") > 0) {
        give(player, (Order){ORDER_USE, .item = "medkit"});
    } else if (squad.fallen) {
        give(player, (Order){ORDER_MOVE, view_entity_position(squad.fallen)});
    } else if (session->status.speech.text[0] && player->answers++ < 8) {
        give(player, (Order){ORDER_CHOOSE});
    } else if (is_done(player)) {
        *player = (Player){player->client, player->step + 1};
    } else if (player->step->act != ACT_WAIT) {
        static const Order ORDERS[] = {[ACT_USE] = {ORDER_INTERACT_AT},
                                       [ACT_CLEAR] = {ORDER_ATTACK_MOVE},
                                       [ACT_BREACH] = {ORDER_BREACH, .item = "flash"},
                                       [ACT_PLANT] = {ORDER_PLANT, .item = "charge"}};
        Order order = ORDERS[player->step->act];
        order.vector = player->step->at;
        give(player, order);
        player->has_tried = true;
        player->answers = 0;
    }
}

static void play_campaign(const Step *const *scripts, int count, uint32_t seed) {
    Tale *scratch = tale_open("m.txt", "S", NULL);
    Path save;
    Atlas atlas;
    Error error;
    CHECK(path_format(&save, &error, "%s/save", scratch->folder) &&
              atlas_load(&(AtlasDesc){CONTENT_DIR "/campaign"}, &atlas, NULL, &error),
          "%s", error.text);
    Rig *rig = rig_open((Level){0}, (HostDesc){.atlas = &atlas, .seed = seed}, seed);
    rig_restart(rig, save.text);
    Player players[2];
    for (int i = 0; i < count; i++) {
        players[i] = (Player){rig_join(rig, i + 1, i ? "second" : "first"), scripts[i]};
    }
    const Status *status = &players[0].client->session.status;
    bool restarts = count > 1;
    int seconds = 0;
    for (; status->objectives_done < status->objective_count; seconds++) {
        CHECK(seconds < 1800, "seed %u: at step %d of the first script, with '%s' to do", seed,
              (int)(players[0].step - scripts[0]), status->objective.text);
        for (int i = 0; i < count; i++) {
            play(&players[i]);
        }
        if (restarts && flags_has(world_flags(host_world(rig->host)), "district/yard")) {
            assert_string_not_equal(players[0].client->session.level.name,
                                    players[1].client->session.level.name);
            rig_restart(rig, save.text);
            restarts = false;
        }
        rig_run(rig, 1);
    }
    CHECK_TEXT_HAS(status->objective.text, "The end.");
    assert_int_equal(players[0].client->drops, count - 1);
    print_message("%d players, seed %u: %d s; the first saw %d get up and spent goods %d times\n",
                  count, seed, seconds, players[0].client->events[EVENT_RESPAWNED],
                  players[0].client->events[EVENT_SPENT]);
    rig_close(rig);
    atlas_free(&atlas);
    tale_close(scratch);
}

TEST(one_player_finishes_it) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        play_campaign((const Step *[]){ALONE}, 1, seed);
    }
}

TEST(so_do_two_who_split_up_with_a_restart_halfway) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        play_campaign((const Step *[]){FIRST_PLAYER, SECOND_PLAYER}, 2, seed);
    }
}

RUN_TESTS(CASE(one_player_finishes_it), CASE(so_do_two_who_split_up_with_a_restart_halfway))
