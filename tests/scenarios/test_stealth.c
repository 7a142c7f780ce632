// Noise, light, being noticed, and the alarm.
#include "tests/support/drill.h"

#define ROW "......................../"
#define FIELD ROW ROW ROW ROW ROW "........................"
#define WALLED                                                                    \
    "......#................./......#................./......#................./" \
    "......#................./......#................."
#define SCOUT "'squads': [{'soldiers': [{'at': [2.5, 2.5]}], 'inventory': {'flash': 1}}]"
#define GUARD(x, size, facing) \
    "{'type': 'hostile', 'at': [" #x ", 2.5], 'size': " #size ", 'facing': '" facing "'}"
#define HOLD_FIRE "{'order': 'fire', 'mode': 'hold'}"

static bool is_calm(const Drill *drill, int squad) {
    return strcmp(sim_mood(drill->sim, squad), "calm") == 0;
}

TEST(an_unseen_shot_leaves_a_rough_mark_as_far_off_as_its_noise) {
    for (int noise = 8; noise <= 20; noise += 12) {
        Drill *drill =
            drill_open(WALLED,
                       "'squads': [{'soldiers': [{'at': [2.5, 2.5]}]}, {'team': 1, 'soldiers': "
                       "[{'at': [8.3, 2.2]}]}], 'units': {'weapons': {'rifle': {'noise': %d}}}, "
                       "'objects': [{'type': 'target', 'at': [13.5, 2.5]}]",
                       noise);
        drill_run(drill, 2);
        Contacts contacts = drill_contacts(drill, 0);
        assert_int_equal(contacts.count, noise == 20);
        assert_true(noise == 8 || (contacts.all[0].kind == CONTACT_SHOT &&
                                   vec2_within(contacts.all[0].at, vec2(9, 3), 0)));
        assert_int_equal(drill_contacts(drill, 1).count, 0);
        drill_order(drill, 1, HOLD_FIRE);
        drill_run(drill, 3.2f);
        assert_int_equal(drill_contacts(drill, 0).count, 0);
        drill_close(drill);
    }
}

TEST(guards_are_heard_to_talk_and_hear_whoever_runs) {
    Drill *drill = drill_open(
        WALLED, SCOUT
        ", 'rules': {'talk_noise': 16, 'step_noise': 8}, 'objects': [" GUARD(8.5, 2, "east") "]");
    drill_order(drill, 0, "{'order': 'pace', 'mode': 'quiet'}");
    drill_order(drill, 0, "{'order': 'move', 'to': [5.5, 2.5]}");
    drill_run(drill, 1);
    assert_true(fabsf(drill_soldier(drill, 0, 0).at.x - 2.5f - 1.75f) < 0.15f);
    int heard = 0;
    for (int second = 0; second < 8; second++) {
        drill_run(drill, 1);
        heard += drill_contacts(drill, 0).count > 0 &&
                 drill_contacts(drill, 0).all[0].kind == CONTACT_VOICE;
    }
    assert_true(heard >= 4 && is_calm(drill, 1));
    drill_order(drill, 0, "{'order': 'pace', 'mode': 'run'}");
    drill_order(drill, 0, "{'order': 'move', 'to': [5.5, 0.5]}");
    drill_run(drill, 1.5f);
    assert_false(is_calm(drill, 1));
    drill_close(drill);
}

TEST(a_blade_is_silent_only_from_behind) {
    for (int is_behind = 0; is_behind < 2; is_behind++) {
        Drill *drill = drill_open(
            FIELD,
            "'squads': [{'soldiers': [{'at': [2.5, 2.5], 'unit': 'blade'}]}], 'rules': "
            "{'notice_time': 30}, 'units': {'weapons': {'blade': {'noise': 12}}}, 'objects': "
            "[{'type': 'hostile', 'at': [4.5, 2.5], 'size': 1, 'facing': '%s'}, " GUARD(12.5, 1,
                                                                                        "east") "]",
            is_behind ? "east" : "west");
        drill_await(drill, EVENT_KILLED, 3);
        drill_order(drill, 0, HOLD_FIRE);
        drill_run(drill, 1);
        assert_int_equal(is_calm(drill, 2), is_behind);
        drill_close(drill);
    }
}

TEST(a_guard_takes_a_moment_to_be_sure_and_the_player_sees_it_fill) {
    float took[2];
    for (int is_quiet = 0; is_quiet < 2; is_quiet++) {
        Drill *drill = drill_open(
            FIELD, SCOUT ", 'rules': {'notice_time': 3}, 'objects': [" GUARD(8.5, 1, "west") "]");
        drill_order(drill, 0, is_quiet ? "{'order': 'pace', 'mode': 'quiet'}" : HOLD_FIRE);
        drill_run(drill, 1);
        assert_in_range(drill_entity(drill, 1, 0).suspicion, is_quiet ? 23 : 48,
                        is_quiet ? 26 : 51);
        took[is_quiet] = 1 + drill_await(drill, EVENT_SHOT, 6);
        drill_close(drill);
    }
    assert_true(took[0] > 2 && took[1] > 4 && took[0] < 3.5f);
}

#define NIGHT "{'type': 'dark', 'at': [0.5, 0.5]}"

TEST(nobody_sees_far_into_the_dark_but_by_a_lamp) {
    const char *guard = GUARD(9.5, 1, "west");
    Drill *drill =
        drill_open(FIELD,
                   "%s, 'objects': [%s, %s, {'type': 'prop', 'name': 'lamp', 'at': [9.5, 4.5], "
                   "'light': 3}, {'type': 'prop', 'at': [2.5, 1.5], 'switches': 'lamp'}]",
                   SCOUT, NIGHT, guard);
    drill_order(drill, 0, HOLD_FIRE);
    drill_run(drill, 2);
    assert_true(drill_enemies_seen(drill, 0, NULL, 0) == 1 && is_calm(drill, 1));
    assert_true(drill_entity(drill, 0, 0).stance & ~drill_entity(drill, 1, 0).stance &
                STANCE_IN_DARK);
    for (int is_lit = 0; is_lit < 2; is_lit++) {
        drill_order(drill, 0, "{'order': 'interact', 'at': [2.5, 1.5]}");
        drill_run(drill, 1);
        assert_int_equal(drill_enemies_seen(drill, 0, NULL, 0), is_lit);
    }
    drill_order(drill, 0, "{'order': 'move', 'to': [6, 2.5]}");
    drill_run(drill, 2);
    assert_false(is_calm(drill, 1));
    drill_close(drill);
}

TEST(a_lamp_is_shot_out_only_when_ordered_and_a_guard_notices) {
    Drill *drill = drill_open(
        FIELD, SCOUT ", 'rules': {'clue_range': 8}, 'units': {'weapons': {'rifle': {'noise': 0}}}, "
                     "'objects': [{'type': 'prop', 'at': [8.5, 4.5], 'light': 3}, " NIGHT
                     "," GUARD(15.5, 1, "east") "]");
    drill_run(drill, 2);
    assert_int_equal(drill->shots[0], 0);
    drill_order(drill, 0, "{'order': 'attack', 'id': %d}", FIRST_OBJECT_SLOT);
    drill_await(drill, EVENT_DESTROYED, 3);
    drill_await(drill, EVENT_NOTICED, 1);
    assert_string_equal(drill->last[EVENT_NOTICED].subject, "lamp");
    drill_close(drill);
}

TEST(a_door_is_noticed_only_while_it_is_left_open) {
    for (int shuts = 0; shuts < 2; shuts++) {
        Drill *drill = drill_open(
            "......#................./......#................./......+................./"
            "......#.................",
            SCOUT ", 'rules': {'clue_range': 5}, 'objects': [{'type': 'hostile', 'at': [22.5, "
                  "0.5], 'size': 1, 'route': 'beat'}, {'type': 'route', 'name': 'beat', 'points': "
                  "[[22.5, 0.5], [22.5, 3.5], [22.5, 0.5], [8.5, 0.5]]}]");
        drill_order(drill, 0, "{'order': 'pace', 'mode': 'quiet'}");
        for (int i = 0; i <= shuts; i++) {
            drill_order(drill, 0, "{'order': 'interact', 'at': [6.5, 2.5], 'queue': true}");
        }
        drill_order(drill, 0, "{'order': 'move', 'to': [5.5, 0.5], 'queue': true}");
        drill_run(drill, 14);
        assert_int_equal(drill->events[EVENT_NOTICED], !shuts);
        drill_close(drill);
    }
}

#define ALARM "'rules': {'clue_range': 8, 'alarm_lasts': 10, 'alarm_time': 3}"

TEST(a_map_with_no_hostiles_shows_no_alarm_until_it_is_raised) {
    Drill *drill = drill_open(WALLED, SCOUT ", " ALARM);
    drill_step(drill);
    assert_int_equal(drill_contacts(drill, 0).alarm, ALARM_NONE);
    sim_set_alarm(world_sim(drill->world, 0), true);
    drill_step(drill);
    assert_int_equal(drill_contacts(drill, 0).alarm, ALARM_RAISED);
    drill_close(drill);
}

TEST(a_body_that_is_found_raises_the_alarm_unless_the_caller_is_stopped) {
    for (int is_stopped = 0; is_stopped < 2; is_stopped++) {
        Drill *drill = drill_open(WALLED, SCOUT ", " ALARM ", 'objects': [" GUARD(
                                              10.5, 1, "west") "," GUARD(16.5, 1, "west") "]");
        Sim *sim = world_sim(drill->world, 0);
        drill_step(drill);
        assert_int_equal(drill_contacts(drill, 0).alarm, ALARM_QUIET);
        drill_order(drill, 0, "{'order': 'hold'}");
        sim_wound(sim, drill_soldier(drill, 1, 0).id, UINT16_MAX);
        drill_run(drill, 2);
        assert_true(drill_contacts(drill, 0).alarm == ALARM_CALLING &&
                    drill_entity(drill, 2, 0).stance == STANCE_CALLING);
        sim_wound(sim, drill_soldier(drill, 2, 0).id, is_stopped ? UINT16_MAX : 0);
        drill_run(drill, 2);
        assert_int_equal(drill_contacts(drill, 0).alarm, is_stopped ? ALARM_QUIET : ALARM_RAISED);
        assert_int_equal(drill->events[EVENT_ALARM], !is_stopped);
        drill_run(drill, 30);
        assert_int_equal(drill_contacts(drill, 0).alarm, ALARM_QUIET);
        drill_close(drill);
    }
}

RUN_TESTS(CASE(an_unseen_shot_leaves_a_rough_mark_as_far_off_as_its_noise),
          CASE(guards_are_heard_to_talk_and_hear_whoever_runs),
          CASE(a_blade_is_silent_only_from_behind),
          CASE(a_guard_takes_a_moment_to_be_sure_and_the_player_sees_it_fill),
          CASE(nobody_sees_far_into_the_dark_but_by_a_lamp),
          CASE(a_lamp_is_shot_out_only_when_ordered_and_a_guard_notices),
          CASE(a_door_is_noticed_only_while_it_is_left_open),
          CASE(a_map_with_no_hostiles_shows_no_alarm_until_it_is_raised),
          CASE(a_body_that_is_found_raises_the_alarm_unless_the_caller_is_stopped))
