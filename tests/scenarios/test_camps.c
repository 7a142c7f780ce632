// Hostile squads, the stakes, and the fog.
#include "common/base/hash.h"
#include "common/map/raycast.h"
#include "tests/support/rig.h"
#include "tests/support/tale.h"

#define OPEN_ROW "#............................#\n"
#define YARD                                                                                       \
    "##############################\n" OPEN_ROW OPEN_ROW                                           \
    "#..........#.................#\n" OPEN_ROW "#.S........#.................#\n" OPEN_ROW        \
    "#..........#.................#\n" OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW       \
        OPEN_ROW OPEN_ROW OPEN_ROW                                                                 \
    "#############.################\n#.............#..............#\n#.............#............." \
    ".#\n##############################\n"

enum {
    CAMP = 16 // the first one's squad
};

static Tale *yard_with(const char *objects) {
    char settings[1024];
    snprintf(settings, sizeof settings, "{'objects': {'m': [%s]}}", objects);
    Tale *tale = tale_open("m.txt", YARD, "world.json", settings, NULL);
    CHECK(tale->findings.count == 0, "%s", tale->findings.lines[0].text);
    return tale;
}

static BodyReport soldier_of(const Tale *tale, int squad, int rank) {
    BodyReport body;
    assert_true(sim_report_soldier(world_sim(tale->world, 0), squad, rank, &body));
    return body;
}

static int health_of(const Tale *tale, int squad) {
    int total = 0;
    BodyReport body;
    for (int rank = 0; sim_report_soldier(world_sim(tale->world, 0), squad, rank, &body); rank++) {
        total += body.hp;
    }
    return total;
}

static void place(Tale *tale, int squad, uint32_t account, SquadDesc desc) {
    Error error;
    assert_true(world_sim(tale->world, 0) || sandbox_load(&tale->sandbox, 0, &error));
    assert_true(world_place(tale->world, squad, account, 0, &desc));
}

TEST(walking_into_a_camp_with_fire_held_wipes_a_squad_out_and_it_returns_with_its_goods) {
    Tale *tale = yard_with("{'type': 'hostile', 'at': [22, 10]}");
    Rng rng = {1};
    for (uint32_t seed = 0; seed < 100; seed++) {
        tale_restart(tale, seed);
        Vec2 home = {rng_between(&rng, 2, 4), rng_between(&rng, 3, 14)};
        place(tale, 0, 1, (SquadDesc){.at = home, .holding_fire = ~0u});
        world_apply(tale->world, &(Input){INPUT_ITEM, .item = {"gold", 7}});
        tale_order(tale, 0, (Order){ORDER_MOVE, {21, rng_between(&rng, 8, 12)}});
        for (int tick = 0; health_of(tale, 0) > 0; tick++) {
            CHECK(tick < 20 * TICKS_PER_SECOND, "seed %u", seed);
            tale_step(tale);
        }
        tale_run(tale, 6);
        assert_true(health_of(tale, 0) == 500 && health_of(tale, CAMP) == 300 &&
                    tale_count(tale, 0, "gold") == 7);
        assert_true(vec2_within(soldier_of(tale, 0, 0).at, home, 0.5f));
    }
    tale_close(tale);
}

// The same four rifles hold the same line, 6.5 from the camp: by the pillars, or where there are
// none.
TEST(attacking_from_cover_costs_clearly_less_than_standing_in_the_open) {
    int lost[2] = {0};
    for (int covered = 0; covered < 2; covered++) {
        Tale *tale = yard_with(covered ? "{'type': 'hostile', 'at': [17, 5.5]}"
                                       : "{'type': 'hostile', 'at': [17, 13.5]}");
        Rng rng = {1};
        for (uint32_t seed = 0; seed < 100; seed++) {
            tale_restart(tale, seed);
            SquadDesc line = {.soldier_count = 4};
            for (int i = 0; i < 4; i++) {
                float y = (const float[]){4.2f, 4.8f, 6.2f, 6.8f}[i] + (covered ? 0.0f : 8.0f);
                line.soldiers[i] =
                    (SoldierDesc){{10.6f + rng_between(&rng, -0.1f, 0.1f), y}, "rifle"};
            }
            place(tale, 0, 1, line);
            tale_do(tale, 0, (Order){ORDER_HOLD}, 5);
            lost[covered] += tale->damage_to_players;
            // The last of a beaten camp falls back out of sight, and has to be gone after.
            int standing = 0;
            for (int rank = 0; rank < 3; rank++) {
                standing += soldier_of(tale, CAMP, rank).hp > 0;
            }
            for (int rank = 0; covered && rank < 3; rank++) {
                BodyReport last = soldier_of(tale, CAMP, rank);
                tale_do(tale, 0, (Order){ORDER_ATTACK, .vector = last.at}, last.hp > 0 ? 10 : 0);
            }
            CHECK(!covered || (standing <= 1 && health_of(tale, CAMP) == 0), "seed %u", seed);
        }
        tale_close(tale);
    }
    print_message("health lost a fight: %d in the open, %d from cover\n", lost[0] / 100,
                  lost[1] / 100);
    assert_true(lost[1] > 0 && 3 * lost[1] < 2 * lost[0]);
}

TEST(a_camp_searches_where_it_heard_a_shot_and_goes_back) {
    Tale *tale =
        yard_with("{'type': 'hostile', 'at': [6, 15]}, {'type': 'target', 'at': [1.5, 19.5]},"
                  "{'type': 'portal', 'at': [3.5, 18.5], 'arrival': 'safe'}, {'type': 'spawn', "
                  "'name': 'safe', 'at': [27, 19]}");
    tale_add_scout(tale, 0, "m", vec2(4.5f, 18.5f));
    tale_run(tale, 0.3f);
    tale_order(tale, 0, (Order){ORDER_FIRE, .choice = FIRE_HOLD});
    tale_order(tale, 0, (Order){ORDER_MOVE, {3.5f, 18.5f}});
    float nearest = INFINITY;
    for (int tick = 0; tick < 25 * TICKS_PER_SECOND; tick++) {
        tale_step(tale);
        nearest =
            float_min(nearest, vec2_distance(soldier_of(tale, CAMP, 0).at, vec2(4.5f, 18.5f)));
    }
    CHECK(nearest < 1.5f && vec2_within(soldier_of(tale, CAMP, 0).at, vec2(6, 15), 1), "%g",
          nearest);
    assert_int_equal(tale->damage_to_players, 0);
    tale_close(tale);
}

TEST(a_cleared_camp_stays_cleared_unless_only_guests_fought_it) {
    Tale *tale = yard_with("{'type': 'hostile', 'at': [22, 10], 'size': 1, 'sets': 'won'}, "
                           "{'type': 'hostile', 'at': [3, 19], 'size': 1, 'sets': 'won'}");
    for (uint32_t account = GUEST; account < 2; account++) {
        place(tale, 0, account, (SquadDesc){.at = {3, 5}, .is_guest = account == GUEST});
        tale_do(tale, 0, (Order){ORDER_ATTACK, {22, 10}}, 12);
        assert_true(health_of(tale, CAMP) == 0 && health_of(tale, CAMP + 1) == 100 &&
                    !flags_has(world_flags(tale->world), "m/won"));
        tale_do(tale, 0, (Order){ORDER_ATTACK, {3, 19}}, 15);
        assert_true(health_of(tale, CAMP + 1) == 0 &&
                    flags_has(world_flags(tale->world), "m/won") == account);
        world_apply(tale->world, &(Input){INPUT_LEAVE});
        tale_step(tale);
    }
    saved_maps_clear(tale->sandbox.saved_maps); // so that only the flag keeps them away
    tale_join(tale, 0, 1, "m");
    tale_run(tale, 2);
    assert_false(sim_report_soldier(tale_sim(tale, 0), CAMP, 0, &(BodyReport){0}));
    tale_close(tale);
}

TEST(a_friend_who_stands_by_revives_and_a_medkit_heals) {
    Tale *tale = yard_with("");
    place(tale, 0, 1,
          (SquadDesc){.soldier_count = 2,
                      .soldiers = {{{3, 10}, "rifle", 100}, {{6, 10}, "rifle", 70}}});
    world_apply(tale->world, &(Input){INPUT_ITEM, .item = {"medkit", 3}});
    tale_do(tale, 0, (Order){.kind = ORDER_HOLD}, 10);
    tale_do(tale, 0, (Order){ORDER_MOVE, {3.5f, 10}}, 3);
    assert_int_equal(soldier_of(tale, 0, 0).state, STATE_REVIVING);
    tale_run(tale, 1);
    assert_int_equal(health_of(tale, 0), 40 + 30);
    for (int i = 0; i < 3; i++) {
        tale_do(tale, 0, (Order){ORDER_USE, .item = "medkit"}, 0.2f);
        assert_int_equal(health_of(tale, 0), i ? 200 : 190);
    }
    assert_true(tale_count(tale, 0, "medkit") == 1 && tale->refusals[REFUSAL_NO_USE] == 1);
    tale_close(tale);
}

static void check_lanes(const Sim *sim, int *shots) {
    int count;
    for (const Event *shot = sim_events(sim, &count); count-- > 0; shot++) {
        BodyReport body;
        for (int cursor = 0; shot->type == EVENT_SHOT && sim_next_body(sim, &cursor, &body);) {
            bool is_friend =
                (body.squad >= CAMP) == (shot->squad >= CAMP) && body.id != shot->by && body.hp > 0;
            CHECK(!is_friend || !segment_within(shot->at, shot->to, body.at, 0.25f),
                  "%u shot through %u", shot->by, body.id);
        }
        *shots += shot->type == EVENT_SHOT && shot->squad >= CAMP;
    }
}

// Two camps patrol to and fro through one door, against each other, and then an enemy comes.
TEST(hostiles_neither_jam_in_a_door_nor_shoot_through_a_friend) {
    Tale *tale =
        tale_open("m.plan.json",
                  "{'rooms': [{'rect': [1, 1, 8, 8]}, {'rect': [9, 1, 8, 8]}], 'doors': [{'at': "
                  "[9, 5], 'width': 0.8}], 'objects': ["
                  "{'type': 'route', 'name': 'east', 'points': [[4, 4], [14, 6]]}, {'type': "
                  "'route', 'name': 'west', 'points': [[14, 3], [4, 7]]},"
                  "{'type': 'hostile', 'at': [4, 4], 'size': 6, 'blades': 1, 'route': 'east'}, "
                  "{'type': 'hostile', 'at': [14, 3], 'size': 5, 'route': 'west'}]}",
                  NULL);
    int shots = 0;
    for (uint32_t seed = 0; seed < 20; seed++) {
        tale_restart(tale, seed);
        Error error;
        assert_true(sandbox_load(&tale->sandbox, 0, &error));
        int crossings[11] = {0};
        for (int tick = 0; tick < 60 * TICKS_PER_SECOND + 7 * (int)seed; tick++) {
            tale_step(tale);
            for (int i = 0; i < 11; i++) {
                crossings[i] +=
                    (soldier_of(tale, CAMP + i / 6, i % 6).at.x > 9) != (i / 6 + crossings[i]) % 2;
            }
        }
        for (int i = 0; i < 11; i++) {
            CHECK(crossings[i] >= 5 && tale->events[EVENT_STUCK] == 0,
                  "seed %u: soldier %d crossed %d times", seed, i, crossings[i]);
        }
        place(tale, 0, 1, (SquadDesc){.at = {seed % 2 ? 2 : 16, 8}});
        for (int tick = 0; tick < 15 * TICKS_PER_SECOND; tick++) {
            tale_step(tale);
            check_lanes(tale_sim(tale, 0), &shots);
        }
    }
    print_message("%d hostile shots\n", shots);
    assert_true(shots > 500);
    tale_close(tale);
}

// All that a session has been told that could name an entity, or say where one is.
typedef struct Spy {
    Client *client;
    bool may_see[64]; // by slot
    int sightings, hidden;
    uint64_t hash;
} Spy;

static void look_for_ourselves(Spy *spy) {
    const Sim *sim = rig_sim(spy->client->rig);
    BodyReport body;
    BodyReport eye;
    for (int cursor = 0; sim_next_body(sim, &cursor, &body);) {
        bool *may_see = &spy->may_see[entity_slot(body.id) % 64];
        *may_see = body.team != HOSTILE_TEAM;
        // One who has just fallen saw until this tick's bullets landed.
        for (int rank = 0; sim_report_soldier(sim, 0, rank, &eye); rank++) {
            const ViewEntity *before = view_find(&spy->client->session.mirror.previous, eye.id);
            *may_see |= (eye.hp > 0 || (before && before->hp > 0)) &&
                        vec2_within(eye.at, body.at, 24) &&
                        raycast_clear(sim_nav(sim)->map, eye.at, body.at);
        }
        spy->hidden += !*may_see && body.hp > 0;
    }
}

static void mention(Spy *spy, EntityId id, Vec2 at) {
    CHECK(!id || spy->may_see[entity_slot(id) % 64], "entity %u was not in sight", id);
    spy->hash = hash_vec2(hash_word(spy->hash, id), at);
}

static void spy_on_view(void *context) {
    Spy *spy = context;
    const View *view = &spy->client->session.mirror.view;
    look_for_ourselves(spy);
    for (const ViewEntity *entity = view->entities; entity < view->entities + view->count;
         entity++) {
        mention(spy, view_entity_id(entity), view_entity_position(entity));
        spy->sightings += entity->team == HOSTILE_TEAM;
    }
}

static void spy_on_event(void *context, const Event *event) {
    Spy *spy = context;
    if (!event_is_effect(event)) { // it may come before its tick's view
        BodyReport eye;
        CHECK(event->type != EVENT_REJECTED &&
                  sim_report_soldier(rig_sim(spy->client->rig), 0, 0, &eye),
              "rejected");
        look_for_ourselves(spy);
    }
    mention(spy, event->by, event->at);
    mention(spy, event->on, event->to);
}

static Spy spy_on_a_fight(const char *sealed_in) {
    char objects[512];
    snprintf(objects, sizeof objects,
             "{'type': 'hostile', 'at': [14, 5], 'route': 'beat'}, {'type': 'route', 'name': "
             "'beat', 'points': [[13, 2], [13, 9]]},"
             "{'type': 'hostile', 'at': [4, 19], 'size': 4}, {'type': 'hostile', 'at': %s}",
             sealed_in);
    Tale *tale = yard_with(objects);
    Rig *rig = rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas}, 1);
    Spy spy = {rig_join(rig, 1, "spy")};
    Session *session = &spy.client->session;
    session->listener = (SessionListener){&spy, .on_view = spy_on_view, .on_event = spy_on_event};
    session_watch_plans(session, true);
    assert_int_equal(session->level.object_count, 1); // the spawn
    static const Vec2 GUESSES[] = {{14, 5}, {20, 18}, {4, 19}, {4, 19}};
    for (int tick = 0; tick < 48 * TICKS_PER_SECOND; tick++) {
        if (tick % 360 == 0) {
            session_send(session,
                         &(Message){MESSAGE_ORDER, .order = {ORDER_ATTACK, GUESSES[tick / 360]}});
        }
        session->plan_count = 0;
        rig_step(rig);
        for (int i = 0; i < session->plan_count; i++) {
            mention(&spy, session->plans[i].foe, session->plans[i].slot);
        }
    }
    rig_close(rig);
    tale_close(tale);
    return spy;
}

TEST(a_client_is_sent_no_trace_of_an_enemy_that_its_team_cannot_see) {
    Spy first = spy_on_a_fight("[20, 19]");
    assert_true(first.sightings > 500 && first.hidden > 5000);
    assert_true(first.hash ==
                spy_on_a_fight("[27, 18.5]").hash); // so not even its own squad's steps tell
}

RUN_TESTS(CASE(walking_into_a_camp_with_fire_held_wipes_a_squad_out_and_it_returns_with_its_goods),
          CASE(attacking_from_cover_costs_clearly_less_than_standing_in_the_open),
          CASE(a_camp_searches_where_it_heard_a_shot_and_goes_back),
          CASE(a_cleared_camp_stays_cleared_unless_only_guests_fought_it),
          CASE(a_friend_who_stands_by_revives_and_a_medkit_heals),
          CASE(hostiles_neither_jam_in_a_door_nor_shoot_through_a_friend),
          CASE(a_client_is_sent_no_trace_of_an_enemy_that_its_team_cannot_see))
