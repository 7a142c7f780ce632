// Text grids, Moving AI files and scenarios.
#include "server/formats/formats.h"
#include "server/formats/map/arena.h"
#include "server/formats/map/text_grid.h"
#include "server/runner/scenario.h"
#include "tests/support/check.h"

static void check_tiles(const char *text, int width, const char *tiles, int objects) {
    Level level;
    Error error;
    CHECK(map_read(BYTES_OF_TEXT(text), "maps/my yard.v2.txt", &level, &error), "%s", error.text);
    assert_string_equal(level.name, "my yard.v2");
    assert_int_equal(level.width, width);
    assert_int_equal(level.width * level.height, strlen(tiles));
    for (int i = 0; tiles[i]; i++) {
        assert_int_equal(".#="[level.tiles[i]], tiles[i]);
    }
    assert_int_equal(level.object_count, objects);
    if (objects > 0) {
        assert_string_equal(level_object_key(&level, &level.objects[objects - 1]).text,
                            "my yard.v2/chest@1,1");
        assert_true(vec2_within(level.objects[objects - 1].at, vec2(1.5f, 1.5f), 0));
    }
    level_free(&level);
}

TEST(maps_are_read_however_they_were_saved) {
    check_tiles("#S =\nTC\n", 4, "#..=..##", 3);
    check_tiles("\xef\xbb\xbf#S =\r\nTC", 4, "#..=..##", 3);
    check_tiles("#S =\rTC\r\r \t        \n\n", 4, "#..=..##", 3);
    check_tiles("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", 4, "...####.", 0);
    check_tiles("\xef\xbb\xbftype  octile \r\nwidth 4\r\nheight\t2\r\nmap\r\n.GS@\r\nOTW.\r\n\r\n",
                4, "...####.", 0);
}

TEST(a_bad_map_is_refused_with_the_place_and_the_cause) {
    const char *const cases[][2] = {
        {"##\n#x", "m.txt: line 2, column 2: 'x' is not a tile"},
        {"#\t#", "line 1, column 2: a tab"},
        {"\n\n", "no tiles"},
        {"\xff\xfe#", "UTF-16"},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n", "1 rows of tiles, but the height is 2"},
        {"type octile\nheight 1\nwidth 2\nmap\n.\n", "line 5 has 1 tiles"},
        {"type octile\nheight 1\nwidth 99999999999\nmap\n.\n", "the limit is 2048x2048"},
        {"type octile\nheight one\n", "line 2: expected"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Level level;
        Error error;
        assert_false(map_read(BYTES_OF_TEXT(cases[i][0]), "m.txt", &level, &error));
        CHECK_TEXT_HAS(error.text, cases[i][1]);
    }
}

TEST(queries_are_read_with_or_without_a_version_line) {
    const char *const texts[] = {"version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t5.5\n",
                                 "version 1.0\r\n\r\n0 my a.map 9 9 1 2 3 4 5.5",
                                 "\xef\xbb\xbf"
                                 "0 a.map 1 2 3 4 5.5\n\n",
                                 "version 1\n0 a.map 1 2 3 4 5.5"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        PathQuery *queries = NULL;
        int count = 0;
        Error error;
        assert_int_equal(moving_ai_read_queries(BYTES_OF_TEXT(texts[i]), &queries, &count, &error),
                         i < 3);
        assert_true(i == 3 || (count == 1 && queries->start_x == 1 && queries->goal_y == 4 &&
                               queries->optimal == 5.5));
        free(queries);
    }
}

// Single quotes stand for double ones.
static bool read_scenario(const char *extra, Scenario *scenario, Error *error) {
    char text[1024];
    snprintf(text, sizeof text, "{'map': ['.....'], 'seconds': 2%s%s}",
             strstr(extra, "'squads'") ? "" : ", 'squads': [{'at': [1, 0.5]}]", extra);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return scenario_read(BYTES_OF_TEXT(text), "s.json", &(Log){0}, scenario, error);
}

TEST(orders_apply_on_the_first_tick_after_their_time) {
    Scenario scenario;
    Error error;
    CHECK(read_scenario(", 'orders': [{'at_s': 1, 'order': 'stop'}, {'at_s': 0.1, 'order': "
                        "'hold'}, {'order': 'say', 'text': 'hi'},"
                        "{'at_s': 0.11, 'order': 'fire', 'mode': 'hold', 'queue': true, "
                        "'soldiers': [2]}, {'order': 'move', 'to': [1, 2.5]}]",
                        &scenario, &error),
          "%s", error.text);
    assert_int_equal(scenario.ticks, 60);
    assert_int_equal(scenario.order_count, 4);
    assert_memory_equal(scenario.order_ticks, ((int[]){1, 4, 4, 31}), 4 * sizeof(int));
    const Order *fire = &scenario.orders[2].order;
    assert_true(fire->kind == ORDER_FIRE && fire->choice == FIRE_HOLD && fire->queue &&
                fire->soldiers[0] == 2);
    assert_true(scenario.orders[0].order.vector.y == 2.5f);
    scenario_free(&scenario);
}

TEST(a_bad_scenario_is_refused_with_the_place_and_the_cause) {
    const char *const cases[][2] = {
        {",", "s.json: line 1"},
        {", 'seconds': 3", "duplicate"},
        {", 'sede': 3", "unknown key \"sede\""},
        {", 'rules': {'range': 3}", "rules: there is no rule called 'range'"},
        {", 'rules': {'weapon_range': -1}", "weapon_range is -1; it must be from 0.5 to 20 units"},
        {", 'squads': [{'at': [9, 9]}]", "squads[0]: [9, 9] is outside the map"},
        {", 'squads': [{'soldiers': []}]", "from 1 to 16"},
        {", 'squads': [{'soldiers': [{'at': [1, 0.5], 'weapon': 'bow'}]}]",
         "soldiers[0]: \"weapon\" is \"bow\"; it must be one of: rifle blade"},
        {", 'orders': [{'order': 'move'}]", "orders[0]: \"to\" is missing"},
        {", 'orders': [{'order': 'move', 'to': [1e99, 0]}]", "must be [x, y]"},
        {", 'orders': [{'order': 'hold', 'squad': 1}]", "there is no squad 1"},
        {", 'orders': [{'order': 'hold', 'soldiers': ['a']}]", "soldiers' ids"},
        {", 'orders': [{'order': 'say', 'text': 'a\\u001b'}]", "control characters"},
        {", 'objects': [{'at': [1, 0.5]}]", "objects[0]: \"type\" is missing"},
        {", 'expect': [{'event': 'hit', 'at_s': 5}]",
         "expect[0]: \"at_s\" must be a number from 0 to 2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Scenario scenario;
        Error error;
        assert_false(read_scenario(cases[i][0], &scenario, &error));
        CHECK_TEXT_HAS(error.text, cases[i][1]);
        scenario_free(&scenario);
    }
}

RUN_TESTS(CASE(maps_are_read_however_they_were_saved),
          CASE(a_bad_map_is_refused_with_the_place_and_the_cause),
          CASE(queries_are_read_with_or_without_a_version_line),
          CASE(orders_apply_on_the_first_tick_after_their_time),
          CASE(a_bad_scenario_is_refused_with_the_place_and_the_cause))
