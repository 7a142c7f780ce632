// Interpolation on a fake clock. One entity walks east at a steady speed, and is watched at 144 Hz.
#include "client/core/playback.h"
#include "common/net/faults.h"
#include "tests/support/check.h"

#define FRAME (SECOND / 144)
#define STEPS_A_TICK 7

typedef struct Watch {
    Playback playback;
    Faults faults;
    double drift; // how much faster the server's clock runs
    int interval; // ticks between snapshots
    Tick first_tick;
    Rng rng;
    DelayLine network;
    Micros now;
    int ticks;
    float x;
    float slowest, fastest; // over a frame, as a share of its true speed
} Watch;

static void start(Watch *watch) {
    watch->interval = int_max(watch->interval, 1);
    playback_reset(&watch->playback, TICKS_PER_SECOND,
                   (uint32_t)(TICKS_PER_SECOND / watch->interval));
}

static void finish(Watch *watch) {
    playback_free(&watch->playback);
    delay_line_clear(&watch->network);
}

static void run_server(Watch *watch) {
    for (Micros due;
         (due = (Micros)(watch->ticks * 1e6 / TICKS_PER_SECOND / (1 + watch->drift))) <= watch->now;
         watch->ticks += watch->interval) {
        ViewEntity entity = {1, watch->first_tick + (Tick)watch->ticks,
                             .x = watch->ticks * STEPS_A_TICK};
        if (!rng_chance(&watch->rng, watch->faults.loss)) {
            delay_line_put(&watch->network, due + faults_delay(&watch->faults, &watch->rng),
                           (Bytes){(const uint8_t *)&entity, sizeof entity});
        }
    }
}

static void run(Watch *watch, double seconds) {
    watch->slowest = INFINITY;
    watch->fastest = 0;
    for (Micros end = watch->now + (Micros)(seconds * 1e6); watch->now < end;) {
        watch->now += FRAME;
        run_server(watch);
        for (Parcel *parcel; (parcel = delay_line_take(&watch->network, watch->now));
             free(parcel)) {
            ViewEntity entity;
            memcpy(&entity, parcel->bytes, sizeof entity);
            playback_add_view(&watch->playback, &(View){entity.tick, 1, &entity}, watch->now);
        }
        playback_advance(&watch->playback, watch->now);
        float x = watch->playback.sprite_count ? watch->playback.sprites[0].at.x : 0;
        CHECK(x >= watch->x, "a step back at %.2f s", micros_to_seconds(watch->now));
        float speed = (x - watch->x) * POSITION_STEPS / STEPS_A_TICK / TICKS_PER_SECOND /
                      (float)micros_to_seconds(FRAME);
        watch->slowest = float_min(watch->slowest, speed);
        watch->fastest = float_max(watch->fastest, speed);
        watch->x = x;
    }
}

// From the server's present to the moment shown, in seconds.
static double lag(const Watch *watch) {
    return micros_to_seconds(watch->now) * (1 + watch->drift) -
           watch->x * POSITION_STEPS / STEPS_A_TICK / TICKS_PER_SECOND;
}

// Jitter of more than a tick reorders snapshots. The tick counter wraps in the middle.
TEST(no_step_back_and_no_stall_at_five_percent_loss) {
    for (int seed = 0; seed < 60; seed++) {
        Watch watch = {.faults = {0.05f, 0, 40 * MILLISECOND, seed % 4 * 25 * MILLISECOND},
                       .drift = (seed % 3 - 1) * 0.01,
                       .interval = seed % 5 ? 1 : 2,
                       .first_tick = UINT32_MAX - 900,
                       .rng = {(uint64_t)seed}};
        start(&watch);
        run(&watch, 2);
        run(&watch, 60);
        CHECK(watch.slowest > 0.1f && watch.fastest < 1.2f, "seed %d: speed from %.2f to %.2f",
              seed, watch.slowest, watch.fastest);
        CHECK(lag(&watch) < micros_to_seconds(watch.faults.delay + watch.faults.jitter) +
                                0.15 * watch.interval + 0.05,
              "seed %d lags by %.3f", seed, lag(&watch));
        finish(&watch);
    }
}

TEST(the_delay_follows_the_jitter_up_and_down) {
    Watch watch = {.faults.delay = 30 * MILLISECOND};
    start(&watch);
    run(&watch, 5);
    double calm = lag(&watch);
    assert_true(calm < 0.145);
    watch.faults.jitter = 150 * MILLISECOND;
    run(&watch, 5);
    assert_true(lag(&watch) > calm + 0.05);
    watch.faults.jitter = 0;
    for (int i = 0; i < 400; i++) {
        run(&watch, 0.1);
        assert_true(lag(&watch) > calm - 0.01); // no overshoot
    }
    assert_true(lag(&watch) < calm + 0.01);
    finish(&watch);
}

TEST(after_a_stall_at_either_end_the_delay_comes_back_without_overshoot) {
    for (int i = 0; i < 6; i++) {
        Watch watch = {.faults.delay = 30 * MILLISECOND};
        start(&watch);
        run(&watch, 5);
        double before = lag(&watch);
        double stall = (const double[]){0.25, 1, 3}[i / 2];
        if (i % 2) {
            watch.now +=
                (Micros)(stall * 1e6); // the client: snapshots pile up, and are read at once
        } else {
            watch.faults.delay += (Micros)(stall * 1e6); // the server: all that follows is later
            before += stall;
        }
        run(&watch, stall + 1);
        for (int j = 0; j < 40; j++) {
            run(&watch, 0.1);
            CHECK(lag(&watch) > before - (j < 15 ? 0.1 : 0.015),
                  "case %d overshoots: %.3f against %.3f", i, lag(&watch), before);
        }
        CHECK(fabs(lag(&watch) - before) < 0.015, "case %d: %.3f against %.3f", i, lag(&watch),
              before);
        finish(&watch);
    }
}

// It is at x = 1 until tick 20 and at x = 40 after, having respawned or been replaced.
TEST(a_respawn_or_a_reused_slot_is_a_jump) {
    for (int reused = 0; reused < 2; reused++) {
        Playback playback = {0};
        playback_reset(&playback, TICKS_PER_SECOND, TICKS_PER_SECOND);
        for (int frame = 0; frame < 200; frame++) {
            Tick tick = (Tick)frame / 5;
            bool after = tick >= 20;
            ViewEntity entity = {1, tick, after ? 40 * 64 : 64, .jumps = after && !reused,
                                 .generation = !after && reused ? MAX_GENERATION : 0};
            playback_add_view(&playback, &(View){tick, 1, &entity}, frame * SECOND / 150);
            playback_advance(&playback, frame * SECOND / 150);
            assert_true(playback.sprites[0].at.x == 1 || playback.sprites[0].at.x == 40);
        }
        assert_true(playback.sprites[0].at.x == 40);
        playback_free(&playback);
    }
}

// Slot 1 is updated only every tenth tick, and slot 2 leaves the view at tick 30.
TEST(deferred_entities_glide_and_departed_ones_are_shown_to_the_end) {
    Playback playback = {0};
    playback_reset(&playback, TICKS_PER_SECOND, TICKS_PER_SECOND);
    float x = 0;
    for (int frame = 0; frame < 400; frame++) {
        Tick tick = (Tick)frame / 5;
        ViewEntity entities[] = {{1, tick / 10 * 10, .x = (int32_t)(tick / 10 * 10) * STEPS_A_TICK},
                                 {2, tick}};
        playback_add_view(&playback, &(View){tick, tick < 30 ? 2 : 1, entities},
                          frame * SECOND / 150);
        playback_advance(&playback, frame * SECOND / 150);
        assert_true(playback.sprites[0].at.x >= x && playback.sprites[0].at.x < x + 0.1f);
        x = playback.sprites[0].at.x;
        assert_int_equal(playback_find(&playback, 2) != NULL, playback.timeline.shown < 30);
    }
    assert_true(x > 7);
    playback_free(&playback);
}

RUN_TESTS(CASE(no_step_back_and_no_stall_at_five_percent_loss),
          CASE(the_delay_follows_the_jitter_up_and_down),
          CASE(after_a_stall_at_either_end_the_delay_comes_back_without_overshoot),
          CASE(a_respawn_or_a_reused_slot_is_a_jump),
          CASE(deferred_entities_glide_and_departed_ones_are_shown_to_the_end))
