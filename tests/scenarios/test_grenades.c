// Frag, flash and smoke.
#include "server/sim/views.h"
#include "tests/support/drill.h"

#define ROW "................../"
#define FIELD ROW ROW ROW ROW ROW ROW ROW ROW ROW ".................."
#define THROWER "{'soldiers': [{'at': [2, 5]}], 'inventory': {'frag': 2, 'flash': 1, 'smoke': 1}}"
#define QUIET "{'order': 'fire', 'mode': 'hold'}, {'squad': 1, 'order': 'fire', 'mode': 'hold'}"
#define THROW "{'order': 'throw', 'item': '%s', 'at': [%g, %g]}"

TEST(a_frag_goes_over_what_is_low_and_hurts_those_in_its_sight_who_cannot_get_away) {
    Drill *drill =
        drill_open(ROW ROW ROW "....=============./....=...=.#.....=./....=...=.#.....=./"
                               "....=============./" ROW "..................",
                   "'squads': [" THROWER ", {'team': 1, 'soldiers': [{'at': [9.5, 5]},"
                   "{'at': [11.3, 5]}]}], 'orders': [" QUIET "]");
    drill_order(drill, 0, THROW, "frag", 9.5, 5.0);
    assert_in_range(10 * drill_await(drill, EVENT_BLAST, 2), 14, 17);
    assert_true(vec2_within(drill->last[EVENT_BLAST].at, vec2(9.5f, 5), 0.001f));
    assert_true(drill_soldier(drill, 1, 0).hp == 0 && drill_soldier(drill, 1, 1).hp == 100);
    assert_int_equal(drill_count(drill, 0, "frag"), 1);
    drill_close(drill);
}

TEST(a_soldier_walks_to_get_a_line_and_never_throws_through_a_wall) {
    Drill *drill = drill_open(ROW ".....#............/.....#............/.....#............/"
                                  ".....#............/.....#............/.....#............/"
                                  ".....#............",
                              "'squads': [" THROWER "]");
    drill_order(drill, 0, THROW, "frag", 8.0, 5.0);
    drill_await(drill, EVENT_THROWN, 5);
    assert_true(raycast_clear(sim_map(drill->sim), drill->last[EVENT_THROWN].at, vec2(8, 5)));
    assert_false(vec2_within(drill->last[EVENT_THROWN].at, vec2(8, 5), 2.5f));
    drill_order(drill, 0, THROW, "frag", 5.5, 5.0);
    drill_await(drill, EVENT_REFUSED, 0.1f);
    drill_close(drill);
}

TEST(nobody_throws_a_frag_at_a_friend_or_throws_what_they_lack) {
    Drill *drill = drill_open(FIELD, "'squads': [" THROWER ", {'soldiers': [{'at': [9, 6]}]}]");
    drill_order(drill, 0, THROW, "frag", 8.0, 5.0);
    drill_run(drill, 4);
    assert_true(drill->events[EVENT_THROWN] == 0 && drill->refusals[REFUSAL_FRIEND_NEAR] == 1);
    drill_order(drill, 0, THROW, "smoke", 8.0, 5.0);
    drill_order(drill, 0, THROW, "smoke", 8.0, 5.0);
    drill_order(drill, 1, THROW, "frag", 2.0, 1.0);
    drill_run(drill, 1);
    assert_true(drill->events[EVENT_THROWN] == 1 && drill->refusals[REFUSAL_NO_ITEM] == 2);
    drill_close(drill);
}

TEST(enemies_run_from_a_frag_and_go_back_and_friends_wait_for_it) {
    Drill *drill =
        drill_open(FIELD, "'squads': [" THROWER ", {'team': 1, 'soldiers': [{'at': "
                          "[9, 6.5]}]}, {'soldiers': [{'at': [14, 5]}]}], 'orders': [" QUIET
                          ", {'squad': 2, 'order': 'fire', 'mode': 'hold'}]");
    drill_order(drill, 0, THROW, "frag", 9.0, 5.0);
    drill_order(drill, 2, "{'order': 'move', 'to': [4, 5]}");
    drill_await(drill, EVENT_BLAST, 2);
    assert_int_equal(drill->damage[1], 0);
    assert_true(drill_soldier(drill, 2, 0).at.x > 11.5f);
    drill_run(drill, 4);
    assert_true(vec2_within(drill_soldier(drill, 1, 0).at, vec2(9, 6.5f), 0.1f));
    assert_true(vec2_within(drill_soldier(drill, 2, 0).at, vec2(4, 5), 0.1f));
    drill_close(drill);
}

// Returns how long the enemy's fire stops for.
static float silence_after(const char *item, double x) {
    Drill *drill =
        drill_open(FIELD, "'rules': {'soldier_hp': 9000}, 'squads': [" THROWER
                          ", {'team': 1, 'soldiers': [{'at': [9, 5]}]}], 'orders': "
                          "[{'order': 'fire', 'mode': 'hold'}, {'squad': 1, 'order': 'hold'}]");
    drill_await(drill, EVENT_SHOT, 1);
    drill_order(drill, 0, THROW, item, x, 5.0);
    drill_await(drill, EVENT_BLAST, 2);
    float silence = drill_await(drill, EVENT_SHOT, 20);
    drill_close(drill);
    return silence;
}

TEST(a_flash_stuns_within_its_reach_and_smoke_hides_until_it_clears) {
    assert_float_equal(silence_after("flash", 9), 4.6f, 0.15f);
    assert_float_equal(silence_after("flash", 5.2), 2.9f, 0.15f);
    assert_true(silence_after("flash", 4.8) < 0.25f);
    assert_float_equal(silence_after("smoke", 5.5), 12.1f, 0.15f);
}

static bool sees_a_hostile(const Drill *drill) {
    ViewEntity entities[MAX_VIEW_ENTITIES];
    View view = {.entities = entities};
    Viewer viewer = viewer_make(drill->sim);
    Sight sight = sight_of_squad(drill->sim, 0);
    viewer_refresh(&viewer);
    viewer_look(&viewer, &sight, &view);
    viewer_free(&viewer);
    return view_find(&view, drill_soldier(drill, 1, 0).id);
}

TEST(smoke_is_fog_to_players_too) {
    Drill *drill = drill_open(FIELD, "'rules': {'hearing_range': 0}, 'squads': [" THROWER "], "
                                     "'objects': [{'type': 'hostile', 'at': [16, 5], 'size': 1}]");
    drill_order(drill, 0, THROW, "smoke", 8.0, 5.0);
    drill_run(drill, 0.3f);
    assert_true(sees_a_hostile(drill));
    drill_run(drill, 2);
    assert_false(sees_a_hostile(drill));
    drill_close(drill);
}

TEST(a_throw_that_cannot_be_saved_is_a_dud_and_costs_nothing) {
    Drill *drill = drill_open(FIELD, "'squads': [" THROWER "]");
    drill->fails_to_save = true;
    drill_order(drill, 0, THROW, "frag", 9.0, 5.0);
    drill_run(drill, 3);
    assert_true(drill->events[EVENT_BLAST] == 0 && drill->refusals[REFUSAL_NOT_SAVED] == 1);
    assert_int_equal(drill_count(drill, 0, "frag"), 2);
    drill_close(drill);
}

TEST(past_the_limit_on_grenades_a_throw_is_refused) {
    Drill *drill =
        drill_open(FIELD, "'units': {'items': {'smoke': {'lasts': 100}}}, 'squads': "
                          "[{'soldiers': [{'at': [2, 5]}], 'inventory': {'smoke': 300}}]");
    for (int i = 0; i <= MAX_MAP_GRENADES; i++) {
        drill_order(drill, 0, THROW, "smoke", 8.0, 5.0);
        drill_step(drill);
    }
    drill_run(drill, 3);
    assert_int_equal(drill_count(drill, 0, "smoke"), 300 - MAX_MAP_GRENADES);
    assert_int_equal(drill->refusals[REFUSAL_NO_USE], 1);
    drill_close(drill);
}

RUN_TESTS(CASE(a_frag_goes_over_what_is_low_and_hurts_those_in_its_sight_who_cannot_get_away),
          CASE(a_soldier_walks_to_get_a_line_and_never_throws_through_a_wall),
          CASE(nobody_throws_a_frag_at_a_friend_or_throws_what_they_lack),
          CASE(enemies_run_from_a_frag_and_go_back_and_friends_wait_for_it),
          CASE(a_flash_stuns_within_its_reach_and_smoke_hides_until_it_clears),
          CASE(smoke_is_fog_to_players_too),
          CASE(a_throw_that_cannot_be_saved_is_a_dud_and_costs_nothing),
          CASE(past_the_limit_on_grenades_a_throw_is_refused))
