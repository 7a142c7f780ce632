// Generated missions. `./run bench missions` checks a thousand.
#include "common/base/hash.h"
#include "server/check/walkers.h"
#include "tests/support/check.h"
#include "tests/support/missions.h"

static uint64_t hash_level(const Level *level) {
    uint64_t hash = HASH_START;
    for (int i = 0; i < level->width * level->height; i++) {
        hash = hash_word(hash, level->tiles[i]);
    }
    for (const LevelObject *object = level->objects; object < level->objects + level->object_count;
         object++) {
        hash = hash_vec2(hash_text(hash_text(hash, object->type), object->name), object->at);
        for (int i = 0; i < object->property_count; i++) {
            hash = hash_text(hash, object->properties[i].value);
        }
    }
    return hash;
}

static int count_of(const Level *level, FamilyId family, const char *property) {
    int count = 0;
    for (int i = 0; i < level->object_count; i++) {
        count += level->objects[i].family == family &&
                 (!property || level_object_text(&level->objects[i], property));
    }
    return count;
}

TEST(each_has_guards_patrols_and_several_ways_in_and_passes_the_check) {
    for (int seed = 1; seed <= 11; seed++) { // every goal and every site
        Level level = mission_of_seed(seed);
        Atlas atlas = mission_checked(&level, seed);
        assert_true(count_of(&level, FAMILY_TRIGGER, "requires") >= 3);
        assert_true(count_of(&level, FAMILY_BREAKABLE, NULL) >= 10);
        assert_true(count_of(&level, FAMILY_HOSTILE, "alarm") >= 5);
        assert_true(count_of(&level, FAMILY_HOSTILE, "route") >= 1);
        assert_true(count_of(&level, FAMILY_PROP, NULL) >= 5);
        atlas_free(&atlas);
        level_free(&level);
    }
}

// A saved mission is only its seed, so a change here moves the walls round players who are in one.
TEST(a_seed_is_the_same_place_everywhere) {
    uint64_t hash = 0;
    for (int seed = 1; seed <= 5; seed++) {
        Level level = mission_of_seed(seed);
        hash = 31 * hash + hash_level(&level);
        level_free(&level);
    }
    assert_int_equal(hash, 0x3612f0e8b5b56dc1);
}

TEST(real_soldiers_can_walk_them) {
    int trips = 0;
    for (int seed = 1; seed <= 5; seed++) {
        Level level = mission_of_seed(seed);
        Atlas atlas = mission_checked(&level, seed);
        WalkResult result;
        Error error;
        CHECK(
            walkers_run(&(WalkDesc){&atlas, 4, 90 * TICKS_PER_SECOND, .seed = 1}, &result, &error),
            "%s", error.text);
        CHECK(walk_result_passes(&result), "seed %d: %d stuck", seed, result.stuck);
        trips += result.arrived;
        walk_result_free(&result);
        atlas_free(&atlas);
        level_free(&level);
    }
    assert_true(trips > 80);
}

RUN_TESTS(CASE(each_has_guards_patrols_and_several_ways_in_and_passes_the_check),
          CASE(a_seed_is_the_same_place_everywhere), CASE(real_soldiers_can_walk_them))
