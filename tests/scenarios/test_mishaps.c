// Orders that meet with something on the way: a lock, a flash, a fall, smoke and the fog.
#include "server/sim/conditions.h"
#include "server/sim/controls.h"
#include "tests/support/drill.h"

#define TWO_ROOMS                                                                      \
    "........#........../........#........../.................../........#........../" \
    "........#.........."
#define DOOR "{'type': 'door', 'name': 'gate', 'at': [8.5, 2.5]}"
#define SCOUT(at) "'soldiers': [{'at': " at "}]"

enum {
    GATE = 0
};

static Sim *sim_of(const Drill *drill) {
    return world_sim(drill->world, 0);
}

static bool is_near(const Drill *drill, int squad, int rank, Vec2 at) {
    return vec2_within(drill_soldier(drill, squad, rank).at, at, 2);
}

TEST(a_squad_goes_on_when_a_lock_opens_as_it_walks_or_waits_but_not_long_after) {
    static const float WAITS[] = {0.3f, 6, 25};
    for (int i = 0; i < COUNT_OF(WAITS); i++) {
        Drill *drill =
            drill_open(TWO_ROOMS, "'objects': [" DOOR "], 'squads': [{" SCOUT("[1, 1]") "}]");
        sim_bar_object(sim_of(drill), GATE, true);
        drill_order(drill, 0, "{'order': 'move', 'to': [16, 1]}");
        drill_run(drill, WAITS[i]);
        sim_bar_object(sim_of(drill), GATE, false);
        drill_run(drill, 8);
        assert_int_equal(is_near(drill, 0, 0, vec2(16, 1)), WAITS[i] < 15);
        drill_order(drill, 0, "{'order': 'move', 'to': [16, 1]}");
        drill_run(drill, 8);
        assert_true(is_near(drill, 0, 0, vec2(16, 1)));
        assert_int_equal(drill->events[EVENT_UNREACHABLE], 1);
        drill_close(drill);
    }
}

TEST(a_wave_that_has_stood_at_a_gate_goes_through_once_it_is_open) {
    Drill *drill = drill_open(TWO_ROOMS, "'objects': [" DOOR
                                         ", {'type': 'hostile', 'at': [2, 2.5]}], 'squads': []");
    drill_step(drill);
    int count;
    int wave = sim_squad_numbers(drill->sim, &count)[0];
    sim_bar_object(sim_of(drill), GATE, true);
    sim_send(sim_of(drill), wave, vec2(16, 2));
    drill_run(drill, 30);
    assert_true(drill_soldier(drill, wave, 0).at.x < 8);
    assert_true(sim_set_door(sim_of(drill), GATE, OBJECT_OPEN));
    drill_run(drill, 10);
    assert_true(is_near(drill, wave, 0, vec2(16, 2)));
    drill_close(drill);
}

TEST(one_who_is_revived_during_queued_orders_goes_on_with_the_rest) {
    for (int falls_first = 0; falls_first < 2; falls_first++) {
        Drill *drill =
            drill_open(TWO_ROOMS, "'squads': [{'soldiers': [{'at': [2, 2]}, {'at': [3, 2]}]}]");
        EntityId id = drill_soldier(drill, 0, 1).id;
        sim_wound(sim_of(drill), id, falls_first ? 999 : 0);
        drill_order(drill, 0, "{'order': 'move', 'to': [16, 1], 'queue': true, 'wait': 'a'}");
        drill_order(drill, 0, "{'order': 'move', 'to': [16, 4], 'queue': true}");
        drill_step(drill);
        sim_wound(sim_of(drill), id, 999);
        drill_await(drill, EVENT_RESPAWNED, 6);
        drill_order(drill, 0, "{'order': 'go', 'code': 'a'}");
        drill_run(drill, 10);
        assert_true(is_near(drill, 0, 0, vec2(16, 4)) && is_near(drill, 0, 1, vec2(16, 4)));
        drill_close(drill);
    }
}

TEST(one_who_is_revived_fires_as_the_squad_was_last_told) {
    Drill *drill =
        drill_open(TWO_ROOMS, "'squads': [{'soldiers': [{'at': [2, 2]}, {'at': [3, 2]}]}]");
    for (int holds = 1; holds >= 0; holds--) {
        sim_wound(sim_of(drill), drill_soldier(drill, 0, 1).id, 999);
        drill_order(drill, 0, "{'order': 'fire', 'mode': '%s'}", holds ? "hold" : "free");
        drill_await(drill, EVENT_RESPAWNED, 6);
        assert_int_equal(sim_describe_squad(drill->sim, 0).holding_fire, holds ? 3 : 0);
    }
    drill_close(drill);
}

TEST(an_order_for_him_alone_waits_for_one_who_is_down) {
    for (int falls_first = 0; falls_first < 2; falls_first++) {
        Drill *drill =
            drill_open(TWO_ROOMS, "'squads': [{'soldiers': [{'at': [2, 2]}, {'at': [3, 2]}]}]");
        EntityId id = drill_soldier(drill, 0, 1).id;
        sim_wound(sim_of(drill), id, falls_first ? 999 : 0);
        drill_order(drill, 0, "{'order': 'move', 'to': [16, 1], 'wait': 'a', 'soldiers': [2]}");
        drill_step(drill);
        sim_wound(sim_of(drill), id, 999);
        drill_await(drill, EVENT_RESPAWNED, 6);
        drill_order(drill, 0, "{'order': 'go', 'code': 'a'}");
        drill_run(drill, 10);
        assert_true(is_near(drill, 0, 0, vec2(2, 2)) && is_near(drill, 0, 1, vec2(16, 1)));
        drill_close(drill);
    }
}

TEST(the_stunned_do_what_they_were_told_only_once_they_come_round) {
    static const struct {
        const char *order;
        EventType sign;
    } DEEDS[] = {
        {"'interact'", EVENT_DOOR},
        {"'interact', 'at': [8.5, 2.5]", EVENT_DOOR},
        {"'breach', 'at': [8.5, 2.5]", EVENT_DOOR},
        {"'use', 'item': 'medkit'", EVENT_SPENT},
    };
    for (int i = 0; i < COUNT_OF(DEEDS); i++) {
        Drill *drill = drill_open(
            TWO_ROOMS, "'objects': [" DOOR "], 'squads': [{" SCOUT(
                           "[7.6, 2.5]") ", 'inventory': {'medkit': 1}}, {'team': "
                                         "2, " SCOUT("[1, 2.5]") ", 'inventory': {'flash': 1}}], "
                                                                 "'orders': [{'order': 'fire', "
                                                                 "'mode': 'hold'}, {'order': "
                                                                 "'face', 'dir': [1, 0]}, "
                                                                 "{'squad': 1, 'order': 'fire', "
                                                                 "'mode': 'hold'}, {'squad': 1, "
                                                                 "'order': 'throw', 'item': "
                                                                 "'flash', 'at': [7, 2.5]}]");
        drill_await(drill, EVENT_BLAST, 3);
        sim_wound(sim_of(drill), drill_soldier(drill, 0, 0).id, 10);
        drill_order(drill, 0, "{'order': %s}", DEEDS[i].order);
        CHECK(drill_await(drill, DEEDS[i].sign, 8) > 3, "%s", DEEDS[i].order);
        drill_close(drill);
    }
}

TEST(the_fallen_are_dragged_out_of_a_door_that_shuts_and_can_be_raised_there) {
    Drill *drill = drill_open(
        TWO_ROOMS,
        "'objects': [{'type': 'door', 'at': [8.5, 2.5], 'open': true}], 'squads': [{" SCOUT(
            "[8.3, 2.5]") "}, {" SCOUT("[1, 1]") "}]");
    drill_step(drill);
    assert_false(sim_set_door(sim_of(drill), GATE, OBJECT_READY));
    sim_wound(sim_of(drill), drill_soldier(drill, 0, 0).id, 999);
    assert_true(sim_set_door(sim_of(drill), GATE, OBJECT_READY));
    drill_order(drill, 1, "{'order': 'move', 'to': [6.5, 2.5]}");
    drill_await(drill, EVENT_RESPAWNED, 5.9f);
    assert_true(drill_soldier(drill, 0, 0).at.x < 7.8f);
    drill_close(drill);
}

TEST(an_enemy_behind_a_wall_cannot_be_named_even_where_there_are_no_teams) {
    Drill *drill = drill_open(
        TWO_ROOMS, "'squads': [{" SCOUT("[6, 0.5]") "}, {'team': 2, " SCOUT("[11, 0.5]") "}]");
    drill_step(drill);
    drill_order(drill, 0, "{'order': 'attack', 'id': %u}", drill_soldier(drill, 1, 0).id);
    drill_run(drill, 5);
    assert_int_equal(drill->events[EVENT_REJECTED], 1);
    assert_int_equal(drill->events[EVENT_SHOT], 0);
    drill_close(drill);
}

TEST(a_rival_learns_of_a_chest_a_lock_or_a_hurt_target_only_by_seeing_it) {
    Drill *drill = drill_open(
        TWO_ROOMS,
        "'objects': [{'type': 'chest', 'at': [1.5, 0.5], 'loot': 'gold:1'}, {'type': 'target', "
        "'at': [5.5, 0.5]}, {'type': 'sign', 'at': [0.5, 4.5]}], 'squads': [{" SCOUT(
            "[2.5, 0.5]") "}, {'team': 2, " SCOUT("[11, 0.5]") "}], 'orders': [{'squad': 1, "
                                                               "'order': 'fire', 'mode': 'hold'}, "
                                                               "{'order': "
                                                               "'interact', 'at': [1.5, 0.5]}]");
    drill_await(drill, EVENT_HIT, 3);
    assert_true(drill->last[EVENT_HIT].hidden_from >> 2 & 1);
    drill_order(drill, 0, "{'order': 'fire', 'mode': 'hold'}");
    sim_bar_object(sim_of(drill), 2, true);
    drill_run(drill, 2);
    assert_int_equal(sim_object_state_as_known(drill->sim, 2, 0), OBJECT_LOCKED);
    assert_int_equal(sim_object_state_as_known(drill->sim, 2, 2), OBJECT_READY);
    assert_int_equal(sim_object_state_as_known(drill->sim, 0, 0), OBJECT_USED);
    assert_int_equal(sim_object_state_as_known(drill->sim, 0, 2), OBJECT_READY);
    drill_order(drill, 1, "{'order': 'move', 'to': [7, 2.5]}");
    drill_run(drill, 4);
    assert_int_equal(sim_object_state_as_known(drill->sim, 0, 2), OBJECT_USED);
    drill_close(drill);
}

TEST(conditions_with_parentheses_mean_what_they_do_in_c) {
    for (int bits = 0; bits < 16; bits++) {
        Flags flags = {0};
        static const char *const NAMES[] = {"m/a", "m/b", "m/c", "m/gate (north)"};
        for (int i = 0; i < COUNT_OF(NAMES); i++) {
            if (bits >> i & 1) {
                flags_set(&flags, NAMES[i]);
            }
        }
        bool a = bits & 1;
        bool b = bits & 2;
        bool c = bits & 4;
        bool gate = bits & 8;
        assert_int_equal(condition_holds(&flags, NULL, "m", "!(a | b)"), !(a || b));
        assert_int_equal(condition_holds(&flags, NULL, "m", "(a | c) & b"), (a || c) && b);
        assert_int_equal(condition_holds(&flags, NULL, "m", "!(a & !(b | !c)) & (gate (north)|a)"),
                         !(a && !(b || !c)) && (gate || a));
        assert_int_equal(condition_holds(&flags, NULL, "m", "gate (north) | a & b"),
                         gate || (a && b));
        flags_free(&flags);
    }
    static const char *const SLIPS[] = {"a &",   "a | | b", "(a",
                                        "(a) b", "()",      "(((((((((a)))))))))"};
    for (int i = 0; i < COUNT_OF(SLIPS); i++) {
        CHECK(!condition_check(SLIPS[i], &(Error){0}), "%s", SLIPS[i]);
    }
}

RUN_TESTS(CASE(a_squad_goes_on_when_a_lock_opens_as_it_walks_or_waits_but_not_long_after),
          CASE(a_wave_that_has_stood_at_a_gate_goes_through_once_it_is_open),
          CASE(one_who_is_revived_during_queued_orders_goes_on_with_the_rest),
          CASE(an_order_for_him_alone_waits_for_one_who_is_down),
          CASE(one_who_is_revived_fires_as_the_squad_was_last_told),
          CASE(the_stunned_do_what_they_were_told_only_once_they_come_round),
          CASE(the_fallen_are_dragged_out_of_a_door_that_shuts_and_can_be_raised_there),
          CASE(an_enemy_behind_a_wall_cannot_be_named_even_where_there_are_no_teams),
          CASE(a_rival_learns_of_a_chest_a_lock_or_a_hurt_target_only_by_seeing_it),
          CASE(conditions_with_parentheses_mean_what_they_do_in_c))
