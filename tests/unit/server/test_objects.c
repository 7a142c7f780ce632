// Designation, chests, signs and triggers.
#include "server/sim/reach.h"
#include "tests/support/tale.h"

#define ROOM "#######\n#.....#\n#.....#\n#.....#\n#######\n"
#define CHEST "{'type': 'chest', 'at': [3.5, 2.5], 'loot': 'gold:10,medkit:1'}"
#define WEST_OF_IT vec2(2.5f, 2.5f)
#define USE_IT ((Order){ORDER_INTERACT})
#define GO_AND_USE(x, y) ((Order){ORDER_INTERACT_AT, {x, y}})

static Tale *room_with(const char *rows, const char *objects) {
    char settings[1024];
    snprintf(settings, sizeof settings, "{'objects': {'a': [%s], 'b': [%s]}}", objects, objects);
    return tale_open("a.txt", rows, "b.txt", rows, "world.json", settings, "loot.json",
                     "{'rich': {'always': 'medkit:1', 'rolls': 4, 'entries': [{'item': 'gold', "
                     "'count': [1, 100000], 'weight': 9}, {}]}}",
                     NULL);
}

static Prompt face_east_from(Tale *tale, int squad, const char *map, Vec2 at) {
    tale_add_scout(tale, squad, map, at);
    tale_do(tale, squad, (Order){ORDER_FACE, {1, 0}}, 0.1f);
    return sim_prompt(tale_sim(tale, squad), squad);
}

TEST(the_aimed_cell_is_never_diagonal_and_zero_aims_at_nothing) {
    static const struct {
        Vec2 facing;
        Cell cell;
    } CASES[] = {{{0.866f, 0.5f}, {3, 2}},
                 {{0.5f, 0.866f}, {2, 3}},
                 {{-1, -1}, {1, 2}},
                 {{1, -1}, {3, 2}},
                 {{0, -1}, {2, 1}}};
    Cell aimed;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        CHECK(reach_aimed_cell(WEST_OF_IT, CASES[i].facing, &aimed) &&
                  cell_equal(aimed, CASES[i].cell),
              "case %d", i);
    }
    assert_false(reach_aimed_cell(WEST_OF_IT, vec2(0, 0), &aimed));
}

TEST(a_chest_pays_once_even_after_its_map_is_rebuilt_and_its_twin_is_untouched) {
    Tale *tale = room_with(ROOM, CHEST);
    Prompt prompt = face_east_from(tale, 0, "a", WEST_OF_IT);
    assert_string_equal(prompt.key, "prompt.open");
    assert_true(cell_equal(prompt.cell, (Cell){3, 2}));
    tale_order(tale, 0, USE_IT);
    tale_do(tale, 0, USE_IT, 0.2f);
    tale_do(tale, 0, USE_IT, 0.2f);
    assert_true(tale_count(tale, 0, "gold") == 10 && tale_count(tale, 0, "medkit") == 1);
    assert_true(flags_has(world_flags(tale->world), "a/chest@3,2"));
    assert_string_equal(sim_prompt(tale_sim(tale, 0), 0).key, "");

    world_apply(tale->world, &(Input){INPUT_LEAVE});
    tale_step(tale);
    assert_null(world_sim(tale->world, 0));
    assert_string_equal(face_east_from(tale, 1, "a", WEST_OF_IT).key, "");
    assert_string_equal(face_east_from(tale, 2, "b", WEST_OF_IT).key, "prompt.open");
    tale_order(tale, 1, USE_IT);
    tale_do(tale, 2, USE_IT, 0.2f);
    assert_true(tale_count(tale, 1, "gold") == 0 && tale_count(tale, 2, "gold") == 10);
    assert_int_equal(tale->events[EVENT_INTERACTED], 2);
    tale_close(tale);
}

TEST(a_claim_shows_nothing_until_it_is_saved_and_a_failure_releases_it) {
    Tale *tale = room_with(ROOM, CHEST);
    face_east_from(tale, 0, "a", WEST_OF_IT);
    face_east_from(tale, 1, "a", vec2(3.5f, 1.5f));
    tale->withholds = true;
    tale_do(tale, 0, USE_IT, 1);
    tale_do(tale, 1, GO_AND_USE(3.5f, 2.5f), 1);
    assert_true(world_claim(tale->world, 0) && !world_claim(tale->world, 1));
    assert_int_equal(tale->events[EVENT_INTERACTED] + tale->events[EVENT_GAINED] +
                         tale->events[EVENT_REFUSED],
                     0);
    assert_int_equal(sim_object_state(tale_sim(tale, 0), 0), OBJECT_READY);

    world_apply(tale->world, &(Input){INPUT_COMMITTED, .committed = {1, .has_failed = true}});
    tale->withholds = false;
    tale_do(tale, 1, USE_IT, 0.2f);
    assert_int_equal(tale->refusals[REFUSAL_NOT_SAVED], 1);
    assert_true(tale_count(tale, 0, "gold") == 0 && tale_count(tale, 1, "gold") == 10);
    tale_close(tale);
}

TEST(a_chest_in_a_wall_or_behind_one_is_not_usable) {
    Tale *tale = room_with("#######\n#.....#\n#..#..#\n#.....#\n#######\n", CHEST);
    assert_string_equal(face_east_from(tale, 0, "a", WEST_OF_IT).key, "");
    tale_do(tale, 0, GO_AND_USE(3.5f, 2.5f), 5);
    assert_true(tale->refusals[REFUSAL_OUT_OF_REACH] == 1 && tale_count(tale, 0, "gold") == 0);
    tale_close(tale);

    uint8_t tiles[40 * 10] = {0};
    const LevelObject chest = {FAMILY_CHEST, .at = {2.6f, 0.5f}};
    for (int thin_wall = 0; thin_wall < 2; thin_wall++) {
        tiles[4 * 40 + 20] = tiles[5 * 40 + 20] = thin_wall ? TILE_WALL : TILE_LOW;
        Tilemap map = tilemap_make(40, 10, 0.1f, tiles);
        assert_int_equal(reach_by_aiming(&map, &chest, vec2(1.5f, 0.5f)), !thin_wall);
        tilemap_free(&map);
    }
}

TEST(the_nearest_to_the_centre_is_designated_and_then_the_first) {
    Tale *tale =
        room_with(ROOM, "{'type': 'sign', 'at': [3.9, 2.9]}, {'type': 'sign', 'at': [3.5, 2.75]},"
                        "{'type': 'sign', 'at': [3.5, 2.25]}");
    for (uint32_t round = 0; round < 10; round++) {
        tale_restart(tale, round);
        assert_int_equal(
            face_east_from(tale, 0, "a", vec2(2.3f, 2.1f + 0.08f * (float)round)).object, 1);
    }
    tale_close(tale);
}

TEST(touching_a_chest_does_not_hide_it_but_turning_away_does) {
    Tale *tale = room_with(ROOM, "{'type': 'chest', 'at': [3.8, 2.5]}");
    Prompt prompt = face_east_from(tale, 0, "a", vec2(3.2f, 2.5f));
    assert_true(prompt.key[0] && cell_equal(prompt.cell, (Cell){3, 2}));
    tale_do(tale, 0, (Order){ORDER_FACE, {-1, 0}}, 0.1f);
    assert_string_equal(sim_prompt(tale_sim(tale, 0), 0).key, "");
    tale_close(tale);
}

TEST(an_unknown_type_is_there_but_does_nothing) {
    Tale *tale = room_with(ROOM, "{'type': 'Fountain', 'at': [3.5, 2.5]}");
    assert_string_equal(face_east_from(tale, 0, "a", WEST_OF_IT).key, "");
    const Level *level = sim_level(tale_sim(tale, 0));
    assert_true(level->object_count == 1 && vec2_within(level->objects[0].at, vec2(3.5f, 2.5f), 0));
    assert_string_equal(level->objects[0].type, "fountain");
    tale_close(tale);
}

static int gold_rolled(Tale *tale, uint32_t seed, const char *map) {
    tale_restart(tale, seed);
    face_east_from(tale, 0, map, WEST_OF_IT);
    tale_do(tale, 0, USE_IT, 0.2f);
    assert_int_equal(tale_count(tale, 0, "medkit"), 1);
    return tale_count(tale, 0, "gold");
}

TEST(a_table_is_rolled_from_the_seed_and_the_key) {
    Tale *tale = room_with(ROOM, "{'type': 'chest', 'at': [3.5, 2.5], 'loot': 'rich'}");
    int gold = gold_rolled(tale, 7, "a");
    assert_in_range(gold, 1, 400000);
    assert_int_equal(gold_rolled(tale, 7, "a"), gold);
    assert_int_not_equal(gold_rolled(tale, 8, "a"), gold);
    assert_int_not_equal(gold_rolled(tale, 7, "b"), gold);
    tale_close(tale);
}

TEST(a_whole_squad_walks_up_to_a_sign_and_reads_it_again_and_again) {
    Tale *tale = room_with(ROOM, "{'type': 'sign', 'at': [5.5, 3.5], 'text': 'Keep out'}");
    tale_join(tale, 0, 1, "a");
    tale_do(tale, 0, GO_AND_USE(5.1f, 3.9f), 6);
    tale_do(tale, 0, USE_IT, 0.2f);
    assert_int_equal(tale->events[EVENT_INTERACTED], 2);
    assert_string_equal(tale->last_text, "Keep out");
    tale_close(tale);
}

TEST(triggers_raise_flags_of_their_own_map_but_not_for_guests) {
    Tale *tale =
        room_with(ROOM, "{'type': 'spawn', 'at': [1.5, 1.5]}," CHEST ","
                        "{'type': 'trigger', 'at': [5.5, 1.5], 'sets': 'seen', 'once': true},"
                        "{'type': 'trigger', 'at': [5.5, 3.5], 'sets': 'all/seen'}");
    for (uint32_t account = GUEST; account < 2; account++) {
        tale_restart(tale, 1);
        tale_join(tale, 0, account, "b");
        tale_do(tale, 0, (Order){ORDER_MOVE, {5.5f, 1.5f}}, 5);
        tale_do(tale, 0, (Order){ORDER_MOVE, {5.5f, 3.5f}}, 5);
        tale_do(tale, 0, GO_AND_USE(3.5f, 2.5f), 5);
        const Flags *flags = world_flags(tale->world);
        assert_int_equal(flags_has(flags, "b/seen") + flags_has(flags, "all/seen") +
                             flags_has(flags, "b/trigger@5,1") + flags_has(flags, "b/chest@3,2"),
                         4 * account);
        assert_false(flags_has(flags, "a/seen"));
    }
    tale_close(tale);
}

TEST(flags_agree_with_a_plain_list) {
    Flags flags = {0};
    enum {
        CLEAR,
        CLAIMED,
        SET
    } truth[300] = {CLEAR};
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        int which = rng_below(&rng, COUNT_OF(truth));
        char key[16];
        snprintf(key, sizeof key, "m/%d", which);
        assert_int_equal(flags_has(&flags, key), truth[which] == SET);
        if (rng_chance(&rng, 0.3f)) {
            assert_int_equal(flags_set(&flags, key), truth[which] != SET);
            truth[which] = SET;
        } else if (rng_chance(&rng, 0.5f)) {
            assert_int_equal(flags_claim(&flags, key), truth[which] == CLEAR);
            truth[which] = truth[which] == SET ? SET : CLAIMED;
        } else {
            flags_clear(&flags, key);
            truth[which] = CLEAR;
        }
    }
    flags_free(&flags);
}

RUN_TESTS(CASE(the_aimed_cell_is_never_diagonal_and_zero_aims_at_nothing),
          CASE(a_chest_pays_once_even_after_its_map_is_rebuilt_and_its_twin_is_untouched),
          CASE(a_claim_shows_nothing_until_it_is_saved_and_a_failure_releases_it),
          CASE(a_chest_in_a_wall_or_behind_one_is_not_usable),
          CASE(the_nearest_to_the_centre_is_designated_and_then_the_first),
          CASE(touching_a_chest_does_not_hide_it_but_turning_away_does),
          CASE(an_unknown_type_is_there_but_does_nothing),
          CASE(a_table_is_rolled_from_the_seed_and_the_key),
          CASE(a_whole_squad_walks_up_to_a_sign_and_reads_it_again_and_again),
          CASE(triggers_raise_flags_of_their_own_map_but_not_for_guests),
          CASE(flags_agree_with_a_plain_list))
