// Doors and their locks.
#include "common/base/rng.h"
#include "server/nav/navigation.h"
#include "tests/support/drill.h"

#define TWO_ROOMS "......#....../......#....../............./......#....../......#......"
#define DOOR "'objects': [{'type': 'door', 'at': [6.5, 2.5] %s}], "

static bool is_through(const Drill *drill, int squad) {
    BodyReport body;
    bool all = true;
    for (int rank = 0; sim_report_soldier(drill->sim, squad, rank, &body); rank++) {
        all &= body.at.x > 7;
    }
    return all;
}

TEST(a_shut_door_stops_sight_and_bullets_until_it_is_opened_and_again_once_it_is_shut) {
    Drill *drill = drill_open(TWO_ROOMS,
                              DOOR "'rules': {'soldier_hp': 9000}, 'squads': [{'soldiers': [{'at':"
                                   "[5.5, 2.5]}]}, {'team': 1, 'soldiers': [{'at': [9, 2.5]}]}],"
                                   "'orders': [{'order': 'hold'}, {'squad': 1, 'order': 'hold'}]",
                              "");
    for (int turn = 0; turn < 3; turn++) {
        int before = drill->events[EVENT_HIT];
        drill_run(drill, 2);
        assert_int_equal(drill->events[EVENT_HIT] > before, turn == 1);
        drill_order(drill, 0, "{'order': 'interact', 'at': [6.5, 2.5]}");
        drill_await(drill, EVENT_DOOR, 0.1f);
        drill_run(drill, 0.1f);
    }
    drill_close(drill);
}

TEST(a_squad_opens_a_door_on_its_way_and_no_other) {
    Drill *drill =
        drill_open("......#....../......#....../......+....../......#....../......#....../"
                   "###+#########/.............",
                   "'squads': [{'at': [1.5, 3.5]}]");
    drill_order(drill, 0, "{'order': 'move', 'to': [5, 4.5]}");
    drill_run(drill, 4);
    assert_int_equal(drill->events[EVENT_DOOR], 0);
    drill_order(drill, 0, "{'order': 'move', 'to': [11, 2.5]}");
    drill_run(drill, 5);
    assert_true(is_through(drill, 0) && drill->events[EVENT_DOOR] == 1);
    drill_close(drill);
}

TEST(a_door_is_not_shut_on_anyone) {
    Drill *drill = drill_open(TWO_ROOMS,
                              DOOR "'squads': [{'soldiers': [{'at': [5.5, 2.5]}]},"
                                   "{'soldiers': [{'at': [7.1, 2.5]}]}]",
                              ", 'open': true");
    drill_order(drill, 0, "{'order': 'interact', 'at': [6.5, 2.5]}");
    drill_run(drill, 1);
    assert_true(drill->events[EVENT_DOOR] == 0 && drill->refusals[REFUSAL_IN_THE_WAY] == 1);
    drill_close(drill);
}

TEST(a_locked_door_says_so_once_and_costs_no_more_searching_until_its_key_is_found) {
    const char *const locks[] = {", 'needs': 'key'", ", 'requires': 'found'"};
    for (int i = 0; i < COUNT_OF(locks); i++) {
        Drill *drill =
            drill_open(TWO_ROOMS,
                       "'objects': [{'type': 'door', 'at': [6.5, 2.5], 'locked': 'No.' %s},"
                       "{'type': 'chest', 'at': [0.5, 0.5], 'loot': 'key:1', 'sets': 'found'}],"
                       "'squads': [{'at': [2, 3]}]",
                       locks[i]);
        drill_order(drill, 0, "{'order': 'move', 'to': [11, 2.5]}");
        drill_run(drill, 6);
        int64_t work = sim_search_work(drill->sim);
        drill_run(drill, 6);
        assert_int_equal(sim_search_work(drill->sim), work);
        assert_true(drill->events[EVENT_UNREACHABLE] == 1 && drill->refusals[REFUSAL_LOCKED] == 1);
        assert_string_equal(drill->last_text, "No.");
        assert_true(vec2_within(drill_soldier(drill, 0, 0).at, vec2(5.5f, 2.5f), 1));
        drill_order(drill, 0, "{'order': 'interact', 'at': [0.5, 0.5]}");
        drill_await(drill, EVENT_GAINED, 6);
        drill_order(drill, 0, "{'order': 'move', 'to': [11, 2.5]}");
        drill_run(drill, 7);
        assert_true(is_through(drill, 0) && drill->events[EVENT_UNREACHABLE] == 1);
        drill_close(drill);
    }
}

TEST(a_squad_with_no_key_goes_round_and_one_with_it_goes_through) {
    for (int keys = 0; keys < 2; keys++) {
        Drill *drill = drill_open(TWO_ROOMS "/......#....../......#....../.............",
                                  DOOR "'squads': [{'at': [3, 2.5], 'inventory': {'key': %d}}]",
                                  ", 'needs': 'key'", keys);
        drill_order(drill, 0, "{'order': 'move', 'to': [10, 2.5]}");
        drill_run(drill, 9);
        assert_true(is_through(drill, 0) && drill->events[EVENT_DOOR] == keys);
        assert_int_equal(drill->events[EVENT_UNREACHABLE], 0);
        drill_close(drill);
    }
}

TEST(a_frag_blows_a_door_for_good_but_a_locked_one_only_if_its_author_says_so) {
    const char *const doors[] = {"", ", 'needs': 'key', 'blowable': true", ", 'needs': 'key'"};
    for (int i = 0; i < COUNT_OF(doors); i++) {
        Drill *drill = drill_open(TWO_ROOMS,
                                  DOOR "'squads': [{'soldiers': [{'at': [1, 2.5]}], 'inventory': "
                                       "{'frag': 1}}]",
                                  doors[i]);
        drill_order(drill, 0, "{'order': 'throw', 'item': 'frag', 'at': [5.6, 2.5]}");
        drill_run(drill, 2);
        assert_int_equal(flags_has(world_flags(drill->world), "m/door@6,2"), i < 2);
        drill_order(drill, 0, "{'order': 'move', 'to': [10, 2.5]}");
        drill_run(drill, 4);
        assert_int_equal(is_through(drill, 0), i < 2);
        drill_close(drill);
    }
}

static bool opens_even_locks(const Keys *keys, int lock) {
    return (lock + keys->owner) % 2 == 0;
}

// Locks lie anywhere here, with loose ends and on each other. The judge is a flood of the nodes.
static void search_among_locks(uint64_t seed) {
    enum {
        SIDE = 16
    };
    Rng rng = {seed};
    uint8_t tiles[SIDE * SIDE];
    Box boxes[24];
    for (int i = 0; i < SIDE * SIDE; i++) {
        tiles[i] = rng_chance(&rng, seed % 2 ? 0.28f : 0.1f);
    }
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        int x = rng_below(&rng, SIDE - 2);
        int y = rng_below(&rng, SIDE - 2);
        boxes[i] = box_of_tiles((TileBox){x, y, x + i % 3, y + (i % 5 == 0)}, 1);
    }
    Tilemap map = tilemap_make(SIDE, SIDE, 1, tiles);
    Nav nav = nav_bake(&map, 0.25f, &(Obstacle){{{1.2f, 1.2f}, 0.1f}, false}, seed % 4 == 0);
    locks_add(&nav, boxes, COUNT_OF(boxes));
    Jumps jumps = jumps_make(&nav);
    Search search = search_make(&nav, &jumps, INFINITY);
    SearchLimits limits = {INFINITY, .keys = {opens_even_locks, .owner = (int)(seed / 2)}};
    BitGrid open = bitgrid_copy(&nav.free);
    for (int i = 0; i < open.width * open.height; i++) {
        Vec2 at = nav_node_position(&nav, (Node){i % open.width, i / open.width});
        if (locks_in_the_way(&nav, &limits.keys, at, at) != NO_LOCK) {
            bitgrid_set(&open, i % open.width, i / open.width, false);
        }
    }
    Regions truth = regions_make(&open);
    int *scratch = ALLOC(int, locks_area_count(&nav));
    for (int trip = 0; trip < 60; trip++) {
        int ends[] = {rng_below(&rng, open.width * open.height), 0};
        ends[1] = rng_below(&rng, open.width * open.height);
        Node from = {ends[0] % open.width, ends[0] / open.width};
        Node to = {ends[1] % open.width, ends[1] / open.width};
        if (bitgrid_get(&open, from.x, from.y) && nav_is_free(&nav, to)) {
            bool joined = regions_at(&truth, from.x, from.y) == regions_at(&truth, to.x, to.y);
            search_begin(&search, from, to, limits);
            CHECK((search_continue(&search, &(int){INT32_MAX}) == SEARCH_FOUND) == joined &&
                      (!joined || locks_may_join(&nav, &limits.keys, from, to, scratch)),
                  "seed %d: (%d, %d) to (%d, %d)", (int)seed, from.x, from.y, to.x, to.y);
        }
    }
    free(scratch);
    regions_free(&truth);
    bitgrid_free(&open);
    search_free(&search);
    jumps_free(&jumps);
    nav_free(&nav);
    tilemap_free(&map);
}

TEST(a_search_finds_a_way_exactly_when_the_locks_leave_one) {
    for (uint64_t seed = 0; seed < 1000; seed++) {
        search_among_locks(seed);
    }
}

RUN_TESTS(CASE(a_shut_door_stops_sight_and_bullets_until_it_is_opened_and_again_once_it_is_shut),
          CASE(a_squad_opens_a_door_on_its_way_and_no_other), CASE(a_door_is_not_shut_on_anyone),
          CASE(a_locked_door_says_so_once_and_costs_no_more_searching_until_its_key_is_found),
          CASE(a_squad_with_no_key_goes_round_and_one_with_it_goes_through),
          CASE(a_frag_blows_a_door_for_good_but_a_locked_one_only_if_its_author_says_so),
          CASE(a_search_finds_a_way_exactly_when_the_locks_leave_one))
