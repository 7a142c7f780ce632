// Ways in, orders that last, stairs and casualties, one at a time.
#include "tests/support/drill.h"

// A yard, and a room whose door is to the west and whose north wall is weak.
#define HOUSE                                                                      \
    "................../.......#%%%%%#..../.......#.....#..../.......#.....#..../" \
    ".......+.....#..../.......#.....#..../.......#######..../.................."
#define ROW "................../"
#define FIELD ROW ROW ROW ROW ROW ROW ROW ".................."
#define SQUAD "'squads': [{'at': [2.5, 4.5], 'inventory': {'charge': 2, 'frag': 2, 'medkit': 2}}]"
#define GUARDS "{'type': 'hostile', 'at': [10.5, 3.5], 'size': 2, 'facing': 'west'}"
#define THREE                                                                                  \
    "{'soldiers': [{'at': [2.5, 2.5]}, {'at': [2.5, 3.3]}, {'at': [3.1, 2.9]}], 'inventory': " \
    "{'medkit': 1}}"

static Tile tile_at(const Drill *drill, float x, float y) {
    return tilemap_at(sim_map(drill->sim), vec2(x, y));
}

static void fell(Drill *drill, int squad, int rank) {
    sim_wound(world_sim(drill->world, 0), drill_soldier(drill, squad, rank).id, UINT16_MAX);
}

TEST(a_peek_shows_the_room_and_gives_nothing_away) {
    Drill *drill = drill_open(HOUSE, SQUAD ", 'objects': [" GUARDS "]");
    drill_run(drill, 1);
    assert_int_equal(drill_enemies_seen(drill, 0, NULL, 0), 0);
    drill_order(drill, 0, "{'order': 'peek', 'at': [7.5, 4.5]}");
    drill_run(drill, 20);
    assert_int_equal(drill_enemies_seen(drill, 0, NULL, 0), 2);
    assert_string_equal(sim_mood(drill->sim, 1), "calm");
    assert_int_equal(drill->events[EVENT_DOOR] + drill->events[EVENT_SHOT], 0);
    drill_order(drill, 0, "{'order': 'stop'}");
    drill_run(drill, 0.1f);
    assert_int_equal(drill_enemies_seen(drill, 0, NULL, 0), 0);
    assert_int_equal(drill_contacts(drill, 0).count, 2);
    drill_order(drill, 0, "{'order': 'peek', 'at': [3.5, 4.5]}");
    drill_run(drill, 0.1f);
    assert_int_equal(drill->refusals[REFUSAL_NOTHING], 1);
    drill_close(drill);
}

TEST(a_charge_waits_for_its_code_opens_the_wall_and_stuns) {
    Drill *drill = drill_open(HOUSE, SQUAD ", 'objects': [" GUARDS "]");
    drill_order(drill, 0, "{'order': 'plant', 'item': 'charge', 'at': [11.5, 1.5], 'wait': 'b'}");
    drill_await(drill, EVENT_THROWN, 10);
    drill_order(drill, 0, "{'order': 'move', 'to': [2.5, 2.5]}");
    drill_run(drill, 10);
    assert_true(tile_at(drill, 11.5f, 1.5f) == TILE_WALL && drill_count(drill, 0, "charge") == 1);
    assert_int_equal(drill->events[EVENT_DOOR], 0);
    drill_order(drill, 0, "{'order': 'go', 'code': 'b'}");
    drill_await(drill, EVENT_BLAST, 0.2f);
    assert_true(tile_at(drill, 11.5f, 1.5f) == TILE_EMPTY &&
                tile_at(drill, 10.5f, 1.5f) == TILE_WALL);
    assert_true(drill_marks(drill, 1, 0) & drill_marks(drill, 1, 1) & MARK_STUNNED);
    assert_int_equal(drill->damage[0], 0);
    drill_close(drill);
}

TEST(only_a_charge_that_is_paid_for_opens_a_weak_wall_and_none_opens_another) {
    Drill *drill = drill_open(HOUSE, SQUAD);
    drill_order(drill, 0, "{'order': 'throw', 'item': 'frag', 'at': [9.5, 0.9]}");
    drill_await(drill, EVENT_BLAST, 10);
    drill_order(drill, 0, "{'order': 'plant', 'item': 'charge', 'at': [9.5, 6.5]}");
    drill_order(drill, 0, "{'order': 'plant', 'item': 'frag', 'at': [9.5, 1.5]}");
    drill_run(drill, 1);
    assert_true(drill->refusals[REFUSAL_NOTHING] == 1 && drill->refusals[REFUSAL_NO_USE] == 1);
    drill->fails_to_save = true;
    drill_order(drill, 0, "{'order': 'breach', 'item': 'charge', 'at': [9.5, 1.5]}");
    drill_run(drill, 20);
    assert_true(tile_at(drill, 9.5f, 1.5f) == TILE_WALL && drill_count(drill, 0, "charge") == 2);
    assert_int_equal(drill->refusals[REFUSAL_NOT_SAVED], 1);
    drill_close(drill);
}

TEST(a_charge_opens_a_locked_door_unless_that_is_not_blowable) {
    for (int holds = 0; holds < 2; holds++) {
        Drill *drill = drill_open(".......#...../............./.......#.....",
                                  "'squads': [{'at': [2.5, 1.5], 'inventory': {'charge': 1}}], "
                                  "'objects': [{'type': 'door', 'at': [7.5, 1.5], 'needs': "
                                  "'key'%s}, {'type': 'chest', 'at': [0.5, 0.5], 'loot': 'key:1'}]",
                                  holds ? ", 'blowable': false" : "");
        drill_order(drill, 0, "{'order': 'breach', 'item': 'charge', 'at': [7.5, 1.5]}");
        drill_run(drill, 15);
        assert_int_equal(drill_soldier(drill, 0, 0).at.x > 8, !holds);
        assert_true(drill_count(drill, 0, "charge") == holds &&
                    drill->refusals[REFUSAL_NO_USE] == holds);
        drill_close(drill);
    }
}

TEST(hostiles_come_by_a_hole) {
    Drill *drill = drill_open(
        ".....#........../.....%........../.....#..........",
        "'squads': [{'soldiers': [{'at': [1.5, 0.5]}], 'inventory': {'charge': 1}}], 'objects': "
        "[{'type': 'hostile', 'at': [14.5, 2.5], 'units': 'blade', 'facing': 'east'}]");
    drill_order(drill, 0, "{'order': 'fire', 'mode': 'hold'}");
    drill_order(drill, 0, "{'order': 'plant', 'item': 'charge', 'at': [5.5, 1.5]}");
    drill_await(drill, EVENT_WIPED, 30);
    assert_true(drill_soldier(drill, 1, 0).at.x < 5.5f);
    drill_close(drill);
}

TEST(a_window_is_broken_and_climbed_through) {
    Drill *drill = drill_open("#####/...../...../##=##/...../.....",
                              "'squads': [{'soldiers': [{'at': [0.5, 1.5]}]}], 'objects': "
                              "[{'type': 'breakable', 'by': 'hand', 'at': [2.5, 3.5]}]");
    drill_order(drill, 0, "{'order': 'move', 'to': [2.5, 5.5]}");
    drill_await(drill, EVENT_UNREACHABLE, 1);
    drill_order(drill, 0, "{'order': 'smash', 'at': [2.5, 3.5]}");
    drill_order(drill, 0, "{'order': 'move', 'to': [2.5, 5.5], 'queue': true}");
    drill_run(drill, 6);
    assert_true(drill->events[EVENT_SMASHED] == 1 && tile_at(drill, 2.5f, 3.5f) == TILE_STAIRS);
    assert_true(vec2_within(drill_soldier(drill, 0, 0).at, vec2(2.5f, 5.5f), 0.1f));
    drill_close(drill);
}

#define STOREYS \
    "......#......#....../......#......#....../......#......#....../......#......#......"
#define STAIRS(name, x, to)                            \
    "{'type': 'spawn', 'name': '" name "', 'at': [" #x \
    ", 2.5]}, {'type': 'portal', 'arrival': '" to "', 'at': [" #x ", 0.5]}"

TEST(an_order_finds_its_way_by_the_stairs_and_the_plan_goes_on) {
    Drill *drill = drill_open(
        STOREYS, "'squads': [" THREE "], 'objects': [" STAIRS("a", 5.5, "b") "," STAIRS(
                     "b", 7.5, "a") "," STAIRS("c", 12.5, "d") "," STAIRS("d", 14.5, "c") "]");
    drill_order(drill, 0, "{'order': 'move', 'to': [18.5, 3.5], 'soldiers': [1, 2]}");
    drill_order(drill, 0,
                "{'order': 'move', 'to': [17.5, 1.5], 'soldiers': [1, 2], 'queue': true}");
    drill_run(drill, 10);
    assert_true(vec2_within(drill_soldier(drill, 0, 0).at, vec2(17.5f, 1.5f), 0.1f));
    assert_true(drill_soldier(drill, 0, 1).at.x > 14 && drill_soldier(drill, 0, 2).at.x < 6);
    drill_order(drill, 0, "{'order': 'move', 'to': [9.5, 2.5]}");
    drill_run(drill, 10);
    for (int rank = 0; rank < 3; rank++) {
        assert_true(vec2_within(drill_soldier(drill, 0, rank).at, vec2(9.5f, 2.5f), 2));
    }
    assert_true(drill->events[EVENT_UNREACHABLE] == 0 && drill->events[EVENT_TRAVELLED] == 4);
    drill_close(drill);
}

TEST(a_point_in_a_wall_is_on_the_storey_beside_it) {
    Drill *drill =
        drill_open("......#..........#....###/......#..........#....###/......#..........#....###/"
                   "......#..........#....###",
                   "'squads': [" THREE "], 'objects': [" STAIRS("a", 5.5, "b") "," STAIRS(
                       "b", 7.5, "a") "," STAIRS("c", 16.5, "d") "," STAIRS("d", 18.5, "c") "]");
    drill_order(drill, 0, "{'order': 'move', 'to': [24.5, 3.5]}");
    drill_run(drill, 12);
    assert_true(drill_soldier(drill, 0, 0).at.x > 18);
    drill_order(drill, 0, "{'order': 'move', 'to': [24.5, 1.5]}");
    drill_run(drill, 6);
    assert_true(drill_soldier(drill, 0, 0).at.x > 18 && drill->events[EVENT_TRAVELLED] == 2);
    drill_close(drill);
}

TEST(one_who_watches_an_arc_fires_only_into_it_until_the_next_order_is_due) {
    Drill *drill = drill_open(FIELD, "'squads': [{'soldiers': [{'at': [8.5, 0.5]}]}], 'objects': "
                                     "[{'type': 'target', 'at': [8.5, 5.5]}]");
    drill_order(drill, 0, "{'order': 'watch', 'at': [16, 0.5], 'arc': 60}");
    drill_order(drill, 0, "{'order': 'watch', 'at': [9, 6], 'queue': true, 'wait': 'a'}");
    drill_run(drill, 4);
    assert_true(drill->shots[0] == 0 && drill_soldier(drill, 0, 0).facing.x > 0.99f);
    assert_int_equal(drill_marks(drill, 0, 0), MARK_GO_CODE);
    drill_order(drill, 0, "{'order': 'go', 'code': 'a'}");
    drill_await(drill, EVENT_SHOT, 0.5f);
    drill_close(drill);
}

TEST(suppressing_a_corner_pins_whoever_is_behind_it) {
    Drill *drill = drill_open(ROW "..........#......./" ROW "..................",
                              "'squads': [{'soldiers': [{'at': [0.5, 1.5]}, {'at': [0.5, 2.5]}]}, "
                              "{'team': 1, 'soldiers': [{'at': [11.3, 1.6]}]}]");
    drill_order(drill, 1, "{'order': 'fire', 'mode': 'hold'}");
    drill_order(drill, 1, "{'order': 'hold'}");
    drill_order(drill, 0, "{'order': 'suppress', 'at': [11.3, 2.3], 'soldiers': [1]}");
    drill_order(drill, 0, "{'order': 'fire', 'mode': 'hold', 'soldiers': [2]}");
    drill_run(drill, 8);
    assert_true(drill->shots[0] > 10 && drill->damage[1] == 0);
    assert_true(drill_marks(drill, 1, 0) & MARK_PINNED);
    drill_close(drill);
}

TEST(each_soldier_has_a_queue_and_the_plan_is_told_as_it_was_given) {
    Drill *drill = drill_open(FIELD, "'squads': [" THREE "]");
    for (int i = 0; i <= 3 * MAX_QUEUED_ORDERS; i++) {
        drill_order(
            drill, 0,
            "{'order': 'move', 'to': [%d, 6], 'soldiers': [%d], 'queue': true, 'wait': 'c'}",
            1 + i / 3, 1 + i % 3);
    }
    drill_step(drill);
    SquadPlan plan;
    assert_int_equal(sim_list_orders(drill->sim, 0, plan.orders), 3 * MAX_QUEUED_ORDERS);
    assert_int_equal(drill->events[EVENT_REJECTED], 1);
    const Order *last = &plan.orders[3 * MAX_QUEUED_ORDERS - 1];
    assert_true(last->kind == ORDER_MOVE && last->code == 3 && last->vector.x == 16 &&
                last->soldier_count == 1 && last->soldiers[0] == 3);
    drill_close(drill);
}

TEST(the_fallen_bleed_out_unless_they_are_carried) {
    Drill *drill =
        drill_open(FIELD, "'squads': [" THREE "], 'rules': {'bleed_out': 4, 'revive_time': 0}");
    drill_step(drill);
    fell(drill, 0, 1);
    fell(drill, 0, 2);
    drill_order(drill, 0, "{'order': 'carry', 'id': 2}");
    drill_order(drill, 0, "{'order': 'move', 'to': [16.5, 2.5], 'queue': true}");
    assert_true(fabsf(drill_await(drill, EVENT_DIED, 5) - 4) < 0.1f &&
                drill->last[EVENT_DIED].on == 3);
    float x = drill_soldier(drill, 0, 0).at.x;
    assert_true(x > 8 && x < 2.5f + 4 * 0.55f * 3.5f && drill_soldier(drill, 0, 1).at.x == x);
    drill_run(drill, 10);
    assert_true(drill->events[EVENT_DIED] == 1 && drill_entity(drill, 0, 1).bleeding == 4);
    assert_int_equal(drill_entity(drill, 0, 2).stance, STANCE_DEAD);
    drill_order(drill, 0, "{'order': 'drop'}");
    drill_await(drill, EVENT_DIED, 4.1f);
    drill_close(drill);
}

TEST(the_dead_are_not_revived_and_one_friend_helps_one_at_a_time) {
    Drill *drill =
        drill_open(FIELD, "'squads': [" THREE "], 'rules': {'bleed_out': 2, 'patients': 1}");
    drill_step(drill);
    fell(drill, 0, 1);
    fell(drill, 0, 2);
    drill_run(drill, 20);
    assert_true(drill->events[EVENT_RESPAWNED] == 1 && drill->events[EVENT_DIED] == 1);
    drill_close(drill);
}

TEST(a_hit_breaks_off_helping_and_healing) {
    Drill *drill = drill_open(
        FIELD, "'squads': [{'soldiers': [{'at': [2.5, 2.5]}, {'at': [2.5, 3.3]}], 'inventory': "
               "{'medkit': 1}}], 'rules': {'heal_time': 2, 'flinch_time': 0.5}");
    Sim *sim = world_sim(drill->world, 0);
    drill_step(drill);
    fell(drill, 0, 1);
    drill_run(drill, 2.5f);
    sim_wound(sim, 1, 50);
    assert_true(drill_await(drill, EVENT_RESPAWNED, 4) > 3.4f);
    drill_order(drill, 0, "{'order': 'use', 'item': 'medkit', 'soldiers': [1]}");
    drill_run(drill, 1.5f);
    sim_wound(sim, 1, 1);
    drill_run(drill, 3);
    assert_true(drill->refusals[REFUSAL_INTERRUPTED] == 1 && drill_count(drill, 0, "medkit") == 1);
    drill_order(drill, 0, "{'order': 'use', 'item': 'medkit'}");
    assert_true(drill_await(drill, EVENT_SPENT, 3) >= 2 && drill_health(drill, 0) == 200);
    drill_close(drill);
}

RUN_TESTS(CASE(a_peek_shows_the_room_and_gives_nothing_away),
          CASE(a_charge_waits_for_its_code_opens_the_wall_and_stuns),
          CASE(only_a_charge_that_is_paid_for_opens_a_weak_wall_and_none_opens_another),
          CASE(a_charge_opens_a_locked_door_unless_that_is_not_blowable),
          CASE(hostiles_come_by_a_hole), CASE(a_window_is_broken_and_climbed_through),
          CASE(an_order_finds_its_way_by_the_stairs_and_the_plan_goes_on),
          CASE(a_point_in_a_wall_is_on_the_storey_beside_it),
          CASE(one_who_watches_an_arc_fires_only_into_it_until_the_next_order_is_due),
          CASE(suppressing_a_corner_pins_whoever_is_behind_it),
          CASE(each_soldier_has_a_queue_and_the_plan_is_told_as_it_was_given),
          CASE(the_fallen_bleed_out_unless_they_are_carried),
          CASE(the_dead_are_not_revived_and_one_friend_helps_one_at_a_time),
          CASE(a_hit_breaks_off_helping_and_healing))
