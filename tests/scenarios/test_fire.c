// Fire discipline. The referee fails any shot that leaves with a friend in the way.
#include "server/formats/map/arena.h"
#include "tests/support/stage.h"

#define OPEN_ROW "......................../"
#define FIVE_OPEN_ROWS OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW OPEN_ROW
#define LONE_TARGET \
    FIVE_OPEN_ROWS FIVE_OPEN_ROWS "............T.........../" FIVE_OPEN_ROWS FIVE_OPEN_ROWS

static bool is_in_passage_b(Vec2 at) {
    return at.x >= 30 && at.x <= 32 && at.y >= 13 && at.y <= 16;
}

static void check_column(const Stage *stage) {
    for (int i = 0; i < stage->soldier_count; i++) {
        for (int j = 0; j < i; j++) {
            Vec2 a = stage_unturn(stage, stage->bodies[i].at);
            Vec2 b = stage_unturn(stage, stage->bodies[j].at);
            CHECK(!is_in_passage_b(a) || !is_in_passage_b(b) || fabsf(a.y - b.y) > fabsf(a.x - b.x),
                  "%s tick %d: %d and %d are abreast", stage->label, stage->ticks, i, j);
        }
    }
}

static int front_rifle(const Stage *stage) {
    int front = 0;
    for (int i = 0; i < stage->soldier_count; i++) {
        bool ahead = stage_unturn(stage, stage->bodies[i].at).y <
                     stage_unturn(stage, stage->bodies[front].at).y;
        front = ahead && stage->bodies[i].unit->weapon == USUAL_GUNNER ? i : front;
    }
    return front;
}

static void through_passage_b(StageDesc desc) {
    Level arena = arena_build();
    desc.level = &arena;
    Stage *stage = stage_open(desc);
    float x = 24 + rng_between(&stage->rng, -1, 1);
    stage_add(stage,
              (SquadDesc){.at = stage_point(stage, x, 26 + rng_between(&stage->rng, -1, 1))});
    Vec2 goal = stage_point(stage, 32.5f, 9.5f);
    stage_move(stage, 0, goal);
    int shots_from_inside = 0;
    for (int tick = 0; tick < 8 * TICKS_PER_SECOND; tick++) {
        int before[DEFAULT_SQUAD_SOLDIERS];
        memcpy(before, stage->shots_by, sizeof before);
        stage_step(stage);
        check_column(stage);
        int front = front_rifle(stage);
        if (is_in_passage_b(stage_unturn(stage, stage->bodies[front].at))) {
            shots_from_inside += stage->shots_by[front] - before[front];
        }
    }
    CHECK(shots_from_inside >= 2, "%s %d shots from inside", stage->label, shots_from_inside);
    for (int i = 0; i < stage->soldier_count; i++) {
        CHECK(stage_unturn(stage, stage->bodies[i].at).y < 13, "%s %d is not through", stage->label,
              i);
    }
    stage_close(stage);
    level_free(&arena);
}

TEST(a_column_goes_through_passage_b_with_its_front_firing) {
    stage_each(through_passage_b, NULL, 1, 15);
}

static void in_one_line(StageDesc desc) {
    Rules rules = rules_default();
    rules.target_hp = 5000;
    desc.rules = &rules;
    Stage *stage = stage_open(desc);
    Vec2 away = vec2_unit(vec2(1, rng_between(&stage->rng, -1, 1) * (float)(desc.seed % 3)));
    float nearest = rng_between(&stage->rng, 1.5f, 5.5f);
    float gap = rng_between(&stage->rng, 0.55f, 1);
    SquadDesc squad = {.soldier_count = 5};
    for (int i = 0; i < 5; i++) {
        int place = (i + (int)desc.seed) % 5;
        squad.soldiers[i] = (SoldierDesc){
            vec2_along(stage_target(stage, 0)->at, away, nearest + gap * (float)place)};
        TEXT_COPY(squad.soldiers[i].unit, i < 4 ? "rifle" : "blade");
    }
    stage_add(stage, squad);
    if (desc.seed % 2) {
        stage_order(stage, 0, (Order){.kind = ORDER_ATTACK, .vector = stage_target(stage, 0)->at});
    }
    stage_run(stage, 2.4f);
    int before[4];
    memcpy(before, stage->shots_by, sizeof before);
    stage_run(stage, 0.6f);
    for (int i = 0; i < 4; i++) {
        CHECK(stage->shots_by[i] > before[i], "%s rifle %d is not firing", stage->label, i);
    }
    stage_close(stage);
}

TEST(four_rifles_in_line_all_fire_within_three_seconds) {
    stage_each(in_one_line, LONE_TARGET, 1, 50);
}

static void lone_target(StageDesc desc) {
    Stage *stage = stage_open(desc);
    Vec2 away = vec2_compass((int)desc.seed);
    stage_add(stage, (SquadDesc){.at = vec2_along(stage_target(stage, 0)->at, away,
                                                  rng_between(&stage->rng, 1, 7.1f))});
    stage_run(stage, 5);
    CHECK(stage->events[EVENT_KILLED] >= 1, "%s it still has %d hp", stage->label,
          stage_target(stage, 0)->hp);
    stage_close(stage);
}

TEST(a_default_squad_kills_a_lone_target_within_five_seconds) {
    stage_each(lone_target, LONE_TARGET, 1, 50);
}

static Order random_order(Stage *stage) {
    static const OrderKind KINDS[] = {ORDER_MOVE,   ORDER_MOVE,   ORDER_ATTACK_MOVE,
                                      ORDER_ATTACK, ORDER_ATTACK, ORDER_HOLD,
                                      ORDER_STOP,   ORDER_STEER,  ORDER_FORMATION};
    Order order = {.kind = KINDS[rng_below(&stage->rng, COUNT_OF(KINDS))]};
    order.choice = (uint32_t)rng_below(&stage->rng, SHAPE_COUNT);
    float x = rng_between(&stage->rng, 16, 36);
    order.vector = order.kind == ORDER_STEER
                       ? vec2_compass(rng_below(&stage->rng, 16))
                       : stage_point(stage, x, rng_between(&stage->rng, 5, 34));
    return order;
}

TEST(in_a_hundred_thousand_shots_almost_none_meets_a_friend) {
    Level arena = arena_build();
    Rules rules = rules_default();
    rules.soldier_hp = 3000; // so that two teams fight for a while
    int shots = 0;
    int met = 0;
    for (int seed = 0; shots < 100000; seed++) {
        Stage *stage = stage_open((StageDesc){
            .level = &arena, .rotation = seed % 4, .seed = (uint64_t)seed, .rules = &rules});
        for (int squad = 0; squad < 6; squad++) {
            stage_add(stage, (SquadDesc){.team = seed % 3 == 0 && squad >= 4,
                                         .at = stage_point(stage, 24, squad < 4 ? 26 : 33)});
        }
        for (int tick = 0; tick < 90 * TICKS_PER_SECOND; tick++) {
            if (tick % 15 == 0) {
                int squad = rng_below(&stage->rng, 6);
                stage_order(stage, squad, random_order(stage));
            }
            stage_step(stage);
        }
        shots += stage->events[EVENT_SHOT];
        met += stage->bullets_into_friends;
        stage_close(stage);
    }
    level_free(&arena);
    print_message("%d shots, none through a friend; %d met one in flight\n", shots, met);
    assert_true(met * 1000 < shots);
}

// The rifles stand in an arc; the blade starts behind its middle.
static void blade_goes_round(StageDesc desc) {
    Rules rules = rules_default();
    rules.target_hp = 5000;
    desc.rules = &rules;
    Stage *stage = stage_open(desc);
    stage_order(stage, stage_add_marked(stage, 'A', "rifle"), (Order){.kind = ORDER_HOLD});
    stage_add_marked(stage, 'B', "blade");
    stage_run(stage, 0.3f);
    stage_order(stage, 1, (Order){.kind = ORDER_ATTACK, .vector = stage_target(stage, 0)->at});
    stage_run(stage, 4.7f);
    CHECK(stage->blows >= 2, "%s the blade did not strike", stage->label);
    CHECK(stage->events[EVENT_SHOT] >= 3 * 22, "%s only %d shots of 75", stage->label,
          stage->events[EVENT_SHOT]);
    stage_close(stage);
}

TEST(a_blade_closes_in_without_silencing_the_rifles) {
    stage_each(blade_goes_round,
               "............/............/............/....A......./..B.A....T../....A......./"
               "............/............/............",
               1, 15);
}

RUN_TESTS(CASE(a_column_goes_through_passage_b_with_its_front_firing),
          CASE(four_rifles_in_line_all_fire_within_three_seconds),
          CASE(a_default_squad_kills_a_lone_target_within_five_seconds),
          CASE(in_a_hundred_thousand_shots_almost_none_meets_a_friend),
          CASE(a_blade_closes_in_without_silencing_the_rifles))
