// Random trips by many squads at once. A trip has arrived when the leader is within 1.5 of the goal
// and everyone else within 4.5, in no more than three times the walk plus 20 s.
#include "server/formats/map/arena.h"
#include "server/nav/search.h"
#include "tests/support/stage.h"

enum {
    SQUAD = DEFAULT_SQUAD_SOLDIERS
};

typedef struct Traveller {
    Vec2 goal;
    int deadline; // a tick
    int leaves;   // the tick of its next order, once it has arrived; zero on the way
} Traveller;

typedef struct Tally {
    int trips, arrived;
} Tally;

static Vec2 random_place(Stage *stage) {
    Vec2 extent = tilemap_extent(sim_nav(stage->sim)->map);
    for (;;) {
        float x = rng_between(&stage->rng, 0, extent.x);
        Vec2 at = vec2(x, rng_between(&stage->rng, 0, extent.y));
        if (nav_fits(sim_nav(stage->sim), at)) {
            return at;
        }
    }
}

static void set_off(Stage *stage, Search *search, int squad, Traveller *traveller) {
    Vec2 from = stage->bodies[squad * SQUAD].at;
    Trip trip;
    do {
        traveller->goal = random_place(stage);
        assert_true(nav_plan_trip(search->nav, from, traveller->goal, &trip) && trip.reaches);
        int budget = INT32_MAX;
        search_begin(search, trip.start, trip.end, NO_LIMITS);
        assert_int_equal(search_continue(search, &budget), SEARCH_FOUND);
    } while (vec2_within(from, traveller->goal, 6) || search_length(search) > 60);
    traveller->deadline =
        stage->ticks + ticks_from_seconds(20 + 3 * (float)search_length(search) / 3.5f);
    traveller->leaves = 0;
    stage_move(stage, squad, traveller->goal);
}

static bool has_arrived(const Stage *stage, int squad, Vec2 goal) {
    bool someone_there = false;
    for (int i = 0; i < SQUAD; i++) {
        Vec2 at = stage->bodies[squad * SQUAD + i].at;
        someone_there |= vec2_within(at, goal, 1.5f);
        if (!vec2_within(at, goal, 4.5f)) {
            return false;
        }
    }
    return someone_there;
}

static void describe_failure(const Stage *stage, int squad, Vec2 goal) {
    print_message("%s tick %d: squad %d did not get to (%.2f, %.2f):", stage->label, stage->ticks,
                  squad, goal.x, goal.y);
    for (const BodyReport *body = &stage->bodies[squad * SQUAD]; body->squad == squad; body++) {
        print_message(" (%.2f, %.2f) %s", body->at.x, body->at.y, soldier_state_name(body->state));
    }
    print_message("\n");
}

// Arrived squads stand about for a while, so that others have to get past them.
static void travel(const Level *level, int squads, int trips, int rotation, Tally *tally) {
    Stage *stage = stage_open((StageDesc){.level = level, .rotation = rotation, .seed = 7});
    Jumps jumps = jumps_make(sim_nav(stage->sim));
    Search search = search_make(sim_nav(stage->sim), &jumps, INFINITY);
    Traveller travellers[STAGE_SQUADS] = {0};
    for (int squad = 0; squad < squads; squad++) {
        stage_hold_fire(stage, stage_add(stage, (SquadDesc){.at = random_place(stage)}));
        travellers[squad].leaves = 1;
    }
    for (int started = 0, ended = 0; ended < trips;) {
        stage_step(stage);
        for (int squad = 0; squad < squads; squad++) {
            Traveller *traveller = &travellers[squad];
            bool arrived = !traveller->leaves && has_arrived(stage, squad, traveller->goal);
            if (arrived || (!traveller->leaves && stage->ticks > traveller->deadline)) {
                if (!arrived) {
                    describe_failure(stage, squad, traveller->goal);
                }
                ended++;
                tally->arrived += arrived;
                traveller->leaves = stage->ticks + 1 + rng_below(&stage->rng, 5 * TICKS_PER_SECOND);
            } else if (traveller->leaves == stage->ticks && started++ < trips) {
                set_off(stage, &search, squad, traveller);
            }
        }
    }
    tally->trips += trips;
    CHECK(stage->closest >= 0.35f, "%s two came within %f", stage->label, stage->closest);
    search_free(&search);
    jumps_free(&jumps);
    stage_close(stage);
}

static void check_trips(const char *name, Level level, int squads, int trips) {
    Tally tally = {0};
    for (int rotation = 0; rotation < 4; rotation++) {
        travel(&level, squads, trips / 4, rotation, &tally);
    }
    level_free(&level);
    print_message("%s, %d squads: %d of %d trips arrived\n", name, squads, tally.arrived,
                  tally.trips);
    assert_true(tally.arrived * 1000 >= tally.trips * 999);
}

TEST(on_the_arena) {
    check_trips("arena", arena_build(), 12, 4000);
}

TEST(among_rooms_with_single_doors) {
    check_trips("rooms", level_of_rooms(6, 7, 1, false, 1), 12, 3000);
}

TEST(in_a_maze_two_wide) {
    check_trips("maze", level_of_rooms(11, 2, 2, true, 1), 8, 3000);
}

TEST(in_a_maze_one_wide) {
    check_trips("narrow maze", level_of_rooms(10, 1, 1, true, 1), 3, 1000);
}

RUN_TESTS(CASE(in_a_maze_one_wide), CASE(on_the_arena), CASE(among_rooms_with_single_doors),
          CASE(in_a_maze_two_wide))
