// Squads share their looking and stop it early, and must still see just what each pair would.
#include "common/map/raycast.h"
#include "server/sim/views.h"
#include "tests/support/stage.h"

enum {
    TEAMS = 3,
    SQUADS = 9,
    ROOMS = 4,
    ROOM = 13,
};

static Vec2 anywhere(Stage *stage) {
    Vec2 at;
    do {
        at.x = rng_between(&stage->rng, 1, ROOMS * ROOM);
        at.y = rng_between(&stage->rng, 1, ROOMS * ROOM);
    } while (!nav_fits(sim_nav(stage->sim), at));
    return at;
}

static bool is_in_sight(const Stage *stage, const BodyReport *body, int team) {
    bool is_seen = body->team == team;
    for (const BodyReport *eye = stage->bodies; eye < stage->bodies + stage->soldier_count; eye++) {
        is_seen |= eye->team == team && eye->hp > 0 &&
                   vec2_distance(eye->at, body->at) <= VIEW_RADIUS &&
                   raycast_clear(sim_nav(stage->sim)->map, eye->at, body->at);
    }
    return is_seen;
}

static void check_views(const Stage *stage, Viewer *viewer, int counts[2]) {
    viewer_refresh(viewer);
    for (const BodyReport *body = stage->bodies; body < stage->bodies + stage->soldier_count;
         body++) {
        int place = viewer->places[entity_slot(body->id) - 1];
        for (int team = 0; team < TEAMS; team++) {
            bool is_shown = viewer->seen[team][place / 64] >> place % 64 & 1;
            CHECK(is_shown == is_in_sight(stage, body, team), "%s team %d is wrong about %u",
                  stage->label, team, body->id);
            counts[is_shown] += body->team != team;
        }
    }
}

static void mill_about(StageDesc desc) {
    Level level = level_of_rooms(ROOMS, ROOM, 3, false, desc.seed);
    desc.level = &level;
    Stage *stage = stage_open(desc);
    for (int squad = 0; squad < SQUADS; squad++) {
        SquadDesc scattered = {squad % TEAMS, 4, .holding_fire = ~0u};
        for (int i = 0; i < scattered.soldier_count; i++) {
            scattered.soldiers[i] = (SoldierDesc){anywhere(stage), "rifle"};
        }
        scattered.soldiers[3].wounds = squad % 2 * 1000;
        stage_move(stage, stage_add(stage, scattered), anywhere(stage));
    }
    Viewer viewer = viewer_make(stage->sim);
    int counts[2] = {0, 0};
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        stage_step(stage);
        check_views(stage, &viewer, counts);
    }
    assert_true(counts[false] > 1000 && counts[true] > 1000);
    viewer_free(&viewer);
    stage_close(stage);
    level_free(&level);
}

TEST(a_side_sees_all_and_only_those_whom_one_of_its_soldiers_has_a_line_to) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        mill_about((StageDesc){.seed = seed});
    }
}

RUN_TESTS(CASE(a_side_sees_all_and_only_those_whom_one_of_its_soldiers_has_a_line_to))
