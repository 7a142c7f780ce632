// Ten against eleven in lock-step, with orders read and views written, beside the bare ticks.
#include "server/runner/lockstep.h"
#include "common/base/text.h"
#include "tests/bench/bench.h"
#include "tests/support/check.h"

enum {
    FIGHTS = 100,
    TICKS_A_STEP = 15,
    MOST_TIMES_THE_TICKS = 3,
};

static const char *const ORDERS[] = {
    "{\"squad\": 0, \"order\": \"attack_move\", \"to\": [24.5, 16.5]}",
    "{\"squad\": 1, \"order\": \"attack_move\", \"to\": [8.5, 16.5]}",
};

static json_t *file_of_rifles(int team, int count, double x) {
    json_t *soldiers = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(soldiers, json_pack("{s[ff]}", "at", x, 11.5 + i));
    }
    return json_pack("{si so}", "team", team, "soldiers", soldiers);
}

static Scenario make_scenario(void) {
    json_t *rows = json_array();
    for (int y = 0; y < 32; y++) {
        json_array_append_new(rows, json_string("................................"));
    }
    json_t *root = json_pack("{so si s[oo]}", "map", rows, "seconds", 60, "squads",
                             file_of_rifles(0, 10, 8.5), file_of_rifles(1, 11, 24.5));
    char *text = json_dumps(root, 0);
    Scenario scenario;
    Error error;
    CHECK(scenario_read(text_bytes(text), "", &(Log){0}, &scenario, &error), "%s", error.text);
    free(text);
    json_decref(root);
    return scenario;
}

static void take(Lockstep *lockstep, const char *line, Buffer *out) {
    Error error;
    out->size = 0;
    CHECK(lockstep_take(lockstep, text_bytes(line), out, &error), "%s", error.text);
}

static bool both_stand(const Lockstep *lockstep) {
    int standing[2] = {0, 0};
    BodyReport body;
    for (int cursor = 0; sim_next_body(lockstep->sandbox.sims[0], &cursor, &body);) {
        standing[body.team] += body.hp > 0;
    }
    return standing[0] > 0 && standing[1] > 0;
}

// Adds to `*steps`, and returns their cost. Bare ticks have the same orders, so the fight is the
// same, but neither reading those nor the views is timed.
static Micros fight(Lockstep *lockstep, int seed, bool is_bare, Buffer *out, int *steps) {
    char line[32];
    snprintf(line, sizeof line, "{\"reset\": %d}", seed);
    take(lockstep, line, out);
    snprintf(line, sizeof line, "{\"step\": %d}", TICKS_A_STEP);
    Micros cost = 0;
    for (; both_stand(lockstep); ++*steps) {
        Micros start = clock_cpu();
        take(lockstep, ORDERS[0], out);
        take(lockstep, ORDERS[1], out);
        if (is_bare) {
            start = clock_cpu();
            for (int tick = 0; tick < TICKS_A_STEP; tick++) {
                world_step(lockstep->sandbox.world);
            }
        } else {
            take(lockstep, line, out);
        }
        cost += clock_cpu() - start;
        assert_true(world_tick(lockstep->sandbox.world) < (Tick)lockstep->scenario->ticks);
    }
    return cost;
}

void bench_lockstep(Table *table) {
    Scenario scenario = make_scenario();
    Lockstep lockstep;
    Error error;
    CHECK(lockstep_open(&lockstep, &scenario, &(Log){0}, &error), "%s", error.text);
    Buffer out = {0};
    Micros costs[2] = {0, 0};
    int steps[2] = {0, 0};
    for (int seed = 1; seed <= FIGHTS; seed++) {
        for (int is_bare = 0; is_bare < 2; is_bare++) {
            costs[is_bare] += fight(&lockstep, seed, is_bare, &out, &steps[is_bare]);
        }
    }
    assert_int_equal(steps[0], steps[1]);
    table_add_target(table, "a lock-step of 15 ticks, ten against eleven, beside the bare ticks",
                     (double)costs[0] / steps[0], (double)costs[1] / steps[1], "us",
                     MOST_TIMES_THE_TICKS);
    buffer_free(&out);
    lockstep_close(&lockstep);
    scenario_free(&scenario);
}
