// Portals and dialogue, and two real clients at one chest.
#include "server/runner/verify.h"
#include "tests/support/rig.h"
#include "tests/support/tale.h"

#define HALL                                                                                       \
    "############\n#..........#\n#.S........#\n#..........#\n#..........#\n#..........#\n########" \
    "####\n"
#define PORTAL(map)                                     \
    "{'type': 'portal', 'at': [9.5, 1.5], 'map': '" map \
    "', 'arrival': 'door'}, {'type': 'spawn', 'name': 'door', 'at': [9.5, 1.5]}"
#define TO_PORTAL ((Order){ORDER_MOVE, {9.5f, 1.5f}})
#define CHOOSE(n) ((Order){ORDER_CHOOSE, .choice = (n)})

static Tale *linked_halls(void) {
    return tale_open("a.txt", HALL, "b.txt", HALL, "world.json",
                     "{'objects': {'a': [" PORTAL(
                         "b") ", {'type': 'chest', 'at': [5.5, 4.5]}], 'b': [" PORTAL("a") "]}}",
                     NULL);
}

TEST(portals_that_point_at_each_other_do_not_loop) {
    Tale *tale = linked_halls();
    assert_int_equal(tale->findings.count, 0);
    tale_join(tale, 0, 1, "a");
    tale_do(tale, 0, TO_PORTAL, 20);
    tale_do(tale, 0, TO_PORTAL, 5);
    assert_true(tale->events[EVENT_TRAVELLED] == 1 && !world_sim(tale->world, 0));
    tale_do(tale, 0, (Order){ORDER_MOVE, {6.5f, 3.5f}}, 4);
    tale_do(tale, 0, TO_PORTAL, 20);
    assert_int_equal(tale->events[EVENT_TRAVELLED], 2);
    assert_string_equal(tale_map(tale, 0), "a");
    tale_close(tale);
}

TEST(squads_that_arrive_together_are_apart_and_out_of_the_walls) {
    Tale *tale = linked_halls();
    for (int squad = 0; squad < 8; squad++) {
        tale_join(tale, squad, 1 + (uint32_t)squad, "a");
    }
    tale->withholds = true; // so all wait for the map, and cross in one tick
    tale_do(tale, 0, TO_PORTAL, 8);
    for (int squad = 1; squad < 8; squad++) { // with the first standing on the portal
        tale_do(tale, squad, (Order){ORDER_INTERACT_AT, {9.5f, 1.5f}}, 12);
        tale_do(tale, squad, (Order){ORDER_MOVE, {2.5f, 4.5f}}, 5);
    }
    tale->withholds = false;
    tale_step(tale);
    assert_int_equal(tale->events[EVENT_TRAVELLED], 8);
    BodyReport bodies[41];
    int count = 0;
    for (int cursor = 0; sim_next_body(tale_sim(tale, 0), &cursor, &bodies[count]); count++) {
        assert_true(nav_fits(sim_nav(tale_sim(tale, 0)), bodies[count].at));
        for (int other = 0; other < count; other++) {
            assert_false(vec2_within(bodies[count].at, bodies[other].at, 0.499f));
        }
    }
    assert_int_equal(count, 40);
    tale_close(tale);
}

TEST(a_locked_or_broken_portal_leaves_the_squad_and_says_why) {
    Tale *tale = tale_open("a.txt", HALL, "world.json",
                           "{'objects': {'a': [{'type': 'portal', 'at': [9.5, 1.5], 'map': "
                           "'arena', 'requires': 'key & !alarm', 'locked': 'Barred'},"
                           "{'type': 'portal', 'at': [9.5, 3.5], 'map': 'nowhere'}, {'type': "
                           "'portal', 'at': [9.5, 5.5], 'map': 'arena', 'arrival': 'x'},"
                           "{'type': 'trigger', 'at': [5.5, 5.5], 'sets': 'key'}]}}",
                           NULL);
    assert_true(tale_has_finding(tale, "a/portal@9,3: there is no map 'nowhere'") &&
                tale_has_finding(tale, "has no spawn 'x'") &&
                tale_has_finding(tale, "'a/alarm', which nothing sets"));
    tale_join(tale, 0, 1, "a");
    for (int row = 1; row <= 5; row += 2) {
        tale_do(tale, 0, (Order){ORDER_MOVE, {9.5f, (float)row + 0.5f}}, 6);
    }
    assert_true(tale->refusals[REFUSAL_LOCKED] == 1 && tale->refusals[REFUSAL_BROKEN] == 2);
    assert_string_equal(tale->last_text, "Barred");
    tale_do(tale, 0, (Order){ORDER_MOVE, {5.5f, 5.5f}}, 5);
    tale_do(tale, 0, TO_PORTAL, 5);
    assert_string_equal(tale_map(tale, 0), "arena");
    tale_close(tale);
}

TEST(one_who_leaves_is_spoken_to_once_unless_they_have_a_dialogue) {
    Tale *tale = tale_open("a.txt", HALL, "dialogue/d.json", "{'nodes': {'a': {'text': 'Well?'}}}",
                           "world.json",
                           "{'objects': {'a': [{'type': 'npc', 'at': [5.5, 3.5], 'text': 'Bye', "
                           "'leaves': true}, {'type': 'npc', 'at': [8.5, 3.5], 'dialogue': 'd', "
                           "'leaves': true}]}}",
                           NULL);
    assert_true(tale_has_finding(tale, "a/npc@8,3: one who has a dialogue cannot leave"));
    tale_join(tale, 0, 1, "a");
    for (int i = 0; i < 2; i++) {
        tale_do(tale, 0, (Order){ORDER_INTERACT_AT, {5.5f, 3.5f}}, 4);
    }
    assert_int_equal(tale->events[EVENT_INTERACTED], 1);
    assert_int_equal(tale->refusals[REFUSAL_NOTHING], 1);
    tale_close(tale);
}

static Tale *two_at_a_trader(void) {
    Tale *tale =
        tale_open("a.txt", HALL, "world.json",
                  "{'objects': {'a': [{'type': 'npc', 'name': 'Trader', 'at': [5.5, 3.5], "
                  "'dialogue': 'trade'}]}}",
                  "dialogue/trade.json",
                  "{'nodes': {'hello': {'text': 'Well?', 'answers': ["
                  "{'text': 'Buy', 'takes': 'gold:7', 'gives': 'medkit:1', 'next': 'hello'},"
                  "{'text': 'Alms', 'sets': 'begged', 'gives': 'gold:10', 'next': 'hello'},"
                  "{'text': 'Bye', 'next': 'gone'}]}, 'lost': {'text': 'Unheard'}}}",
                  NULL);
    for (int squad = 0; squad < 2; squad++) {
        tale_add_scout(tale, squad, "a", vec2(squad ? 6.5f : 4.5f, 3.5f));
        tale_do(tale, squad, (Order){ORDER_INTERACT_AT, {5.5f, 3.5f}}, 1);
    }
    return tale;
}

TEST(an_answer_is_checked_again_when_it_is_chosen) {
    Tale *tale = two_at_a_trader();
    assert_true(tale_has_finding(tale, "dangling link: there is no node 'gone'") &&
                tale_has_finding(tale, "'lost' is unreachable"));
    assert_string_equal(world_talk(tale->world, 1).speaker, "Trader");
    assert_string_equal(world_talk(tale->world, 1).answers[0], "Alms");
    tale_do(tale, 0, CHOOSE(0), 0.2f);
    tale_do(tale, 1, CHOOSE(0), 0.2f);
    assert_true(tale_count(tale, 0, "gold") == 10 && tale_count(tale, 1, "gold") == 0);
    assert_true(tale->refusals[REFUSAL_NO_ANSWER] == 1 &&
                world_talk(tale->world, 1).answer_count == 1);

    tale_order(tale, 0, CHOOSE(0)); // twice in one tick, with gold enough for one
    tale_do(tale, 0, CHOOSE(0), 0.2f);
    assert_true(tale_count(tale, 0, "gold") == 3 && tale_count(tale, 0, "medkit") == 1);
    tale_do(tale, 0, CHOOSE(0), 0.2f);
    tale_do(tale, 1, (Order){ORDER_MOVE, {10.5f, 3.5f}}, 3);
    assert_true(!world_talk(tale->world, 0).text && !world_talk(tale->world, 1).text);
    tale_close(tale);
}

static void order_both(Client *clients[2], Order first, Order second) {
    rig_send(clients[0], (Message){MESSAGE_ORDER, .order = first});
    rig_send(clients[1], (Message){MESSAGE_ORDER, .order = second});
}

TEST(of_two_clients_who_open_a_chest_in_one_tick_one_is_paid_and_the_recording_verifies) {
    Tale *tale = linked_halls();
    Path tape;
    Error error;
    assert_true(path_format(&tape, &error, "%s/tape", tale->folder));
    Rig *rig = rig_open((Level){0}, (HostDesc){.atlas = &tale->atlas, .record_path = tape.text}, 1);
    Client *clients[] = {rig_join(rig, 1, "one"), rig_join(rig, 2, "two")};
    order_both(clients, (Order){ORDER_MOVE, {4.4f, 4.5f}}, (Order){ORDER_MOVE, {6.6f, 4.5f}});
    rig_run(rig, 8);
    order_both(clients, (Order){ORDER_FACE, {1, 0}}, (Order){ORDER_FACE, {-1, 0}});
    rig_run(rig, 0.3f);
    assert_true(clients[0]->session.status.prompt.key[0] &&
                clients[1]->session.status.prompt.key[0]);
    order_both(clients, (Order){ORDER_INTERACT}, (Order){ORDER_INTERACT});
    rig_run(rig, 0.5f);
    int gold[2];
    for (int i = 0; i < 2; i++) {
        gold[i] = inventory_count(&clients[i]->session.status.inventory, "gold");
        assert_int_equal(clients[i]->events[EVENT_INTERACTED], gold[i] / 10);
        assert_int_equal(clients[i]->events[EVENT_REFUSED], 0); // so neither came a tick late
        assert_int_equal(status_of_object(&clients[i]->session.status, 3), OBJECT_USED);
    }
    assert_true(gold[0] + gold[1] == 10 && gold[0] * gold[1] == 0);

    order_both(clients, TO_PORTAL, (Order){ORDER_HOLD});
    rig_run(rig, 6);
    assert_string_equal(clients[0]->session.level.name, "b");
    assert_string_equal(clients[1]->session.level.name, "a");
    assert_int_equal(clients[1]->session.mirror.view.count, 5);
    uint64_t hash = world_hash(host_world(rig->host));
    rig_close(rig);
    Verification result;
    CHECK(verify_recording(tape.text, &result, &error) == VERDICT_SAME, "%s", error.text);
    assert_true(result.hash == hash);
    tale_close(tale);
}

RUN_TESTS(CASE(portals_that_point_at_each_other_do_not_loop),
          CASE(squads_that_arrive_together_are_apart_and_out_of_the_walls),
          CASE(a_locked_or_broken_portal_leaves_the_squad_and_says_why),
          CASE(one_who_leaves_is_spoken_to_once_unless_they_have_a_dialogue),
          CASE(an_answer_is_checked_again_when_it_is_chosen),
          CASE(of_two_clients_who_open_a_chest_in_one_tick_one_is_paid_and_the_recording_verifies))
