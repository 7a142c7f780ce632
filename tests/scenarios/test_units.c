// Units, weapons and items from data.
#include "tests/support/drill.h"

#define RANGE "..................../..................../..................../...................."
#define DUEL                                                                  \
    "'units': %s, 'squads': [{'soldiers': [{'at': [1.5, 2], 'unit': 'u'}]},"  \
    "{'team': 1, 'soldiers': [{'at': [%g, 2], 'unit': 'dummy'}]}], 'orders':" \
    "[{'order': 'hold'}, {'squad': 1, 'order': 'fire', 'mode': 'hold'}]"

static Drill *duel(const char *weapon, const char *dummy, double distance) {
    char units[512];
    snprintf(units, sizeof units,
             "{'weapons': {'w': {%s}}, 'units': {'u': {'weapon': 'w'}, 'dummy': {'hp': 9000 %s}}}",
             weapon, dummy);
    return drill_open(RANGE, DUEL, units, 1.5 + distance);
}

TEST(a_gun_has_its_own_range_damage_and_rate) {
    Drill *drill = duel("'damage': 70, 'reload': 1.5, 'range': 14", "", 13.5);
    drill_await(drill, EVENT_SHOT, 1);
    assert_float_equal(drill_await(drill, EVENT_SHOT, 2), 1.5f, 0.001f);
    assert_int_equal(drill->damage[1], 70);
    drill_close(drill);
    drill = duel("'range': 14", "", 14.5);
    drill_run(drill, 2);
    assert_int_equal(drill->events[EVENT_SHOT], 0);
    drill_close(drill);
}

TEST(bursts_and_magazines_keep_their_times) {
    Drill *drill = duel("'burst': 3, 'burst_gap': 0.1, 'reload': 0.5, 'magazine': 6,"
                        "'magazine_reload': 2",
                        "", 5);
    drill_await(drill, EVENT_SHOT, 1);
    const float gaps[] = {0.1f, 0.1f, 0.5f, 0.1f, 0.1f, 2, 0.1f};
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        assert_int_equal(drill_marks(drill, 0, 0) & MARK_RELOADING, i == 5 ? MARK_RELOADING : 0);
        assert_float_equal(drill_await(drill, EVENT_SHOT, 3), gaps[i], 0.001f);
    }
    drill_close(drill);
}

TEST(pellets_spread_so_fewer_hit_from_afar) {
    int hits[2];
    for (int far = 0; far < 2; far++) {
        Drill *drill =
            duel("'pellets': 8, 'spread': 20, 'reload': 1, 'damage': 5", "", far ? 6 : 1);
        drill_run(drill, 19.9f);
        assert_int_equal(drill->events[EVENT_SHOT], 8 * 20);
        hits[far] = drill->events[EVENT_HIT];
        drill_close(drill);
    }
    assert_int_equal(hits[0], 160);
    assert_in_range(hits[1], 20, 60); // a body is 4.8 of the 20 degrees
}

TEST(armour_is_taken_off_each_hit_unless_it_is_pierced) {
    const struct {
        const char *weapon;
        uint32_t damage;
    } cases[] = {{"'damage': 30", 10}, {"'damage': 30, 'pierce': 15", 25}, {"'damage': 9", 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Drill *drill = duel(cases[i].weapon, ", 'armour': 20", 4);
        drill_await(drill, EVENT_HIT, 1);
        assert_int_equal(drill->last[EVENT_HIT].amount, cases[i].damage);
        drill_close(drill);
    }
}

TEST(a_large_body_takes_the_wide_way_round) {
    Drill *drill = drill_open(
        "......#....../............./......#....../......#....../......#....../............./"
        "............./......#......",
        "'units': {'units': {'ogre': {'radius': 0.7, 'speed': 2}}}, 'squads': [{'soldiers':"
        "[{'at': [2, 1.5]}, {'at': [1, 3], 'unit': 'ogre'}]}]");
    drill_order(drill, 0, "{'order': 'move', 'to': [10.5, 1.5]}");
    float lowest[2] = {0};
    for (int tick = 0; tick < 12 * TICKS_PER_SECOND; tick++) {
        drill_step(drill);
        for (int i = 0; i < 2; i++) {
            lowest[i] = float_max(lowest[i], drill_soldier(drill, 0, i).at.y);
        }
    }
    assert_true(lowest[0] < 3 && lowest[1] > 5.5f);
    assert_true(vec2_within(drill_soldier(drill, 0, 1).at, vec2(10.5f, 1.5f), 3));
    drill_close(drill);
}

TEST(a_kill_pays_its_drop_and_a_medic_heals_between_fights) {
    Drill *drill =
        drill_open(RANGE, "'units': {'units': {'mule': {'hp': 30, 'drops': 'gold:7'}, "
                          "'medic': {'heals': 5, 'armour': 9}, 'rifle': {'armour': 9}},"
                          "'squad': ['rifle', 'medic']}, 'squads': [{'at': [2, 2]}], 'rules': "
                          "{'hostile_reaction': 0}, 'objects': [{'type': 'hostile', 'at': [7, 2], "
                          "'units': 'mule:3', 'facing': 'west'}]");
    while (drill->events[EVENT_KILLED] < 3) {
        drill_await(drill, EVENT_KILLED, 15);
    }
    assert_in_range(drill_health(drill, 0), 1, 199);
    drill_run(drill, 20);
    assert_int_equal(drill_count(drill, 0, "gold"), 21);
    assert_int_equal(drill_health(drill, 0), 200);
    drill_close(drill);
}

TEST(a_rule_changes_every_unit_that_does_not_say_otherwise) {
    Drill *drill = drill_open(RANGE, "'rules': {'soldier_hp': 40}, 'squads': [{'at': [5, 2]}],"
                                     "'units': {'units': {'a': {}, 'b': {'hp': 7}},"
                                     "'squad': ['a', 'b', 'blade']}");
    assert_int_equal(drill_health(drill, 0), 40 + 7 + 40);
    drill_close(drill);
}

TEST(a_slip_is_refused_with_its_place_and_the_nearest_name) {
    const char *const cases[][3] = {
        {"'units': {'weapon': {}}", "unknown key", "'weapons'"},
        {"'units': {'weapons': {'w': {'damge': 3}}}", "weapons.w: ", "'damage'"},
        {"'units': {'weapons': {'w': {'kind': 'gunn'}}}", "weapons.w: ", "'gun'"},
        {"'units': {'weapons': {'w': {'kind': 'blade', 'spread': 3}}}", "weapons.w: ", "spread"},
        {"'units': {'items': {'i': {'damage': 3}}}", "items.i: ", "\"kind\" is plain"},
        {"'units': {'weapons': {'w': {'burst_gap': 1}}}", "weapons.w: ", "without \"burst\""},
        {"'units': {'weapons': {'w': {'magazine_reload': 1}}}",
         "weapons.w: ", "without \"magazine\""},
        {"'units': {'items': {'Frag': {}}}", "items.Frag: ", "'frag'"},
        {"'units': {'units': {'Rifle': {'hp': 5}}}", "units.Rifle: ", "'rifle'"},
        {"'units': {'weapons': {'frag': {}}}", "weapons.frag: ", "an item"},
        {"'units': {'units': {'u': {'weapon': 'rifel'}}}", "units.u: ", "'rifle'"},
        {"'units': {'units': {'u': {'hp': 0}}}", "units.u: ", "from 1 to 65535"},
        {"'units': {'units': {'u': {'drops': 'gold'}}}", "units.u: ", "no loot table"},
        {"'units': {'squad': ['rifle', 'blaed']}", "squad[1]: ", "'blade'"},
        {"'units': {'squad': []}", "squad", "someone"},
        {"'objects': [{'type': 'hostile', 'at': [1, 1], 'units': 'rifl:2'}]", "@1,1", "'rifle'"},
        {"'objects': [{'type': 'hostile', 'at': [1, 1], 'facing': 'nort'}]", "@1,1", "'north'"},
        {"'objects': [{'type': 'hostile', 'at': [1, 1], 'carries': 'flsh:1'}]", "@1,1", "'flash'"},
        {"'objects': [{'type': 'door', 'at': [1, 1], 'open': 'ajar'}]", "@1,1", "true or false"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char rest[256];
        snprintf(rest, sizeof rest, "'squads': [], %s", cases[i][0]);
        Error error = drill_refusal(RANGE, rest);
        CHECK_TEXT_HAS(error.text, cases[i][1]);
        CHECK_TEXT_HAS(error.text, cases[i][2]);
    }
}

TEST(items_are_given_only_to_a_friend_who_is_near) {
    Drill *drill = drill_open(RANGE, "'squads': [{'at': [2, 2], 'inventory': {'frag': 3}},"
                                     "{'at': [6, 2]}, {'at': [18, 2]}]");
    const char *const give = "{'order': 'give', 'item': 'frag', 'count': %d, 'to': %d}";
    const int orders[][3] = {{2, 1, REFUSAL_NONE},
                             {2, 1, REFUSAL_NO_ITEM},
                             {1, 2, REFUSAL_OUT_OF_REACH},
                             {1, 0, REFUSAL_NO_FRIEND},
                             {1, 9, REFUSAL_NO_FRIEND}};
    for (int i = 0; i < COUNT_OF(orders); i++) {
        drill_order(drill, 0, give, orders[i][0], orders[i][1]);
        drill_await(drill, i == 0 ? EVENT_GAINED : EVENT_REFUSED, 0.1f);
        assert_int_equal(drill->last[EVENT_REFUSED].amount, orders[i][2]);
    }
    drill->fails_to_save = true;
    drill_order(drill, 0, give, 1, 1);
    drill_run(drill, 0.2f);
    assert_true(drill_count(drill, 0, "frag") == 1 && drill_count(drill, 1, "frag") == 2);
    drill_close(drill);
}

TEST(an_attack_by_id_needs_a_known_enemy_and_a_rejection_names_its_order) {
    Drill *drill =
        drill_open("...T...T../..........", "'squads': [{'soldiers': [{'at': [1, 1]}]}]");
    drill_order(drill, 0, "{'order': 'attack', 'id': 3}");
    drill_await(drill, EVENT_HIT, 3);
    drill_await(drill, EVENT_KILLED, 15);
    assert_int_equal(drill->last[EVENT_KILLED].on, 3);
    drill_order(drill, 0, "{'order': 'attack', 'id': 1, 'ref': 77}");
    drill_await(drill, EVENT_REJECTED, 0.1f);
    assert_int_equal(drill->last[EVENT_REJECTED].number, 77);
    assert_string_equal(drill->last[EVENT_REJECTED].subject, "attack");
    drill_close(drill);
}

RUN_TESTS(CASE(a_gun_has_its_own_range_damage_and_rate),
          CASE(bursts_and_magazines_keep_their_times), CASE(pellets_spread_so_fewer_hit_from_afar),
          CASE(armour_is_taken_off_each_hit_unless_it_is_pierced),
          CASE(a_large_body_takes_the_wide_way_round),
          CASE(a_kill_pays_its_drop_and_a_medic_heals_between_fights),
          CASE(a_rule_changes_every_unit_that_does_not_say_otherwise),
          CASE(a_slip_is_refused_with_its_place_and_the_nearest_name),
          CASE(items_are_given_only_to_a_friend_who_is_near),
          CASE(an_attack_by_id_needs_a_known_enemy_and_a_rejection_names_its_order))
