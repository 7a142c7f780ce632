// The soak bot's checks must be able to fail.
#include "client/bot/audit.h"
#include "tests/support/check.h"
#include "tests/support/welcome.h"

static const char *verdict_on(ViewEntity after, Tick tick, Error *error) {
    ViewEntity before = {1, 10, 96, 32, .kind = KIND_SOLDIER};
    after.slot = 1;
    after.kind = KIND_SOLDIER;
    Session session = {.map = tilemap_make(4, 1, 1, (const uint8_t[]){0, 0, 0, TILE_WALL}),
                       .mirror = {.view = {tick, 1, &after}, .previous = {10, 1, &before}}};
    welcome_as_usual(&session);
    bool ok = audit_view(&session, error);
    status_free(&session.status);
    tilemap_free(&session.map);
    return ok ? "fine" : error->text;
}

TEST(each_violation_is_caught) {
    Error error;
    assert_string_equal(verdict_on((ViewEntity){.tick = 11, .x = 104, .y = 32}, 11, &error),
                        "fine");
    assert_string_equal(
        verdict_on((ViewEntity){.tick = 11, .x = 32, .y = 32, .jumps = 1}, 11, &error), "fine");
    CHECK_TEXT_HAS(verdict_on((ViewEntity){.tick = 11, .x = 106, .y = 32}, 11, &error), "moved");
    CHECK_TEXT_HAS(verdict_on((ViewEntity){.tick = 40, .x = 178, .y = 32}, 40, &error),
                   "in a wall");
    CHECK_TEXT_HAS(verdict_on((ViewEntity){.tick = 10, .x = 96, .y = 32}, 10, &error),
                   "came after");
    CHECK_TEXT_HAS(verdict_on((ViewEntity){.tick = 12, .x = 96, .y = 32}, 11, &error),
                   "out of step");
    CHECK_TEXT_HAS(verdict_on((ViewEntity){.tick = 10, .x = 96, .y = 32}, 11, &error), "own squad");
}

RUN_TESTS(CASE(each_violation_is_caught))
