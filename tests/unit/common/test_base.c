#include "common/base/base.h"
#include "tests/support/check.h"

TEST(plain_text_is_utf8_with_nothing_that_a_terminal_acts_on) {
    const char *const good[] = {"", "a b", "é", "привет", "日本", "🙂"};
    const char *const bad[] = {"\n",       "\x7f",         "\x1b[0m",          "\xc2\x9b",
                               "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82",
                               "\x80",     "\xe2\x80\xa8"};
    for (int i = 0; i < COUNT_OF(good); i++) {
        assert_true(text_is_plain(good[i], strlen(good[i])));
    }
    for (int i = 0; i < COUNT_OF(bad); i++) {
        CHECK(!text_is_plain(bad[i], strlen(bad[i])), "case %d", i);
    }
    Error error;
    error_format(&error, "%s", "é\n\xff!");
    assert_string_equal(error.text, "é?"
                                    "?!");
    char cut[4];
    TEXT_COPY(cut, "aaé");
    assert_string_equal(cut, "aa");
}

TEST(angles_are_within_a_step_of_libms) {
    for (int i = 0; i < 10000; i++) {
        double angle = 2 * M_PI * i / 10000;
        double off =
            vec2_to_angle256(vec2((float)cos(angle), (float)sin(angle))) - 256.0 * i / 10000;
        assert_true(fabs(remainder(off, 256)) < 0.6);
    }
}

static bool square_is_set(const BitGrid *grid, int left, int top, int side) {
    bool set = true;
    for (int i = 0; i < side * side; i++) {
        set &= bitgrid_get(grid, left + i % side, top + i / side);
    }
    return set;
}

TEST(opening_keeps_exactly_the_cells_in_full_squares) {
    Rng rng = {1};
    for (int side = 1; side <= 4; side++) {
        BitGrid grid = bitgrid_make(126 + side, 20);
        for (int i = 0; i < grid.width * grid.height; i++) {
            bitgrid_set(&grid, i % grid.width, i / grid.width, !rng_chance(&rng, 0.1f));
        }
        BitGrid opened = bitgrid_opened(&grid, side);
        for (int i = 0; i < grid.width * grid.height; i++) {
            bool covered = false;
            for (int j = 0; j < side * side; j++) {
                covered |= square_is_set(&grid, i % grid.width - j % side,
                                         i / grid.width - j / side, side);
            }
            assert_int_equal(bitgrid_get(&opened, i % grid.width, i / grid.width), covered);
        }
        bitgrid_free(&opened);
        bitgrid_free(&grid);
    }
}

TEST(a_point_grid_finds_exactly_the_points_in_the_box) {
    Rng rng = {1};
    Vec2 points[300];
    PointGrid grid = pointgrid_make(vec2(30, 20), 2, COUNT_OF(points));
    for (int i = 0; i < COUNT_OF(points); i++) {
        points[i].x = rng_between(&rng, -5, 35);
        points[i].y = rng_between(&rng, -5, 25);
        pointgrid_add(&grid, points[i], i);
    }
    pointgrid_sort(&grid);
    for (int query = 0; query < COUNT_OF(points); query++) {
        int found[COUNT_OF(points)] = {0};
        Nearby near = pointgrid_near(&grid, points[query], 3);
        for (int i; nearby_next(&near, &i);) {
            found[i]++;
        }
        for (int i = 0; i < COUNT_OF(points); i++) {
            assert_int_equal(found[i], fabsf(points[i].x - points[query].x) <= 3 &&
                                           fabsf(points[i].y - points[query].y) <= 3);
        }
    }
    pointgrid_free(&grid);
}

RUN_TESTS(CASE(plain_text_is_utf8_with_nothing_that_a_terminal_acts_on),
          CASE(angles_are_within_a_step_of_libms),
          CASE(opening_keeps_exactly_the_cells_in_full_squares),
          CASE(a_point_grid_finds_exactly_the_points_in_the_box))
