// Ten against eleven in lock-step, with orders read and views written, beside the bare ticks.
#include "server/library/run.h"
#include "tests/bench/bench.h"
#include "tests/bench/probe.h"
#include "tests/support/check.h"

enum {
    FIGHTS = 100,
    CLONES = 1000,
    TURNS = 11,
    TICKS_A_STEP = 15,
    MOST_TIMES_THE_TICKS = 3,
};

static const char *const ORDERS[] = {
    "{\"order\": \"attack_move\", \"to\": [24.5, 16.5]}",
    "{\"order\": \"attack_move\", \"to\": [8.5, 16.5]}",
};

static json_t *file_of_rifles(int team, int count, double x) {
    json_t *soldiers = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(soldiers, json_pack("{s[ff]}", "at", x, 11.5 + i));
    }
    return json_pack("{si so}", "team", team, "soldiers", soldiers);
}

static sortie_run *open_fight(void) {
    json_t *rows = json_array();
    for (int y = 0; y < 32; y++) {
        json_array_append_new(rows, json_string("................................"));
    }
    json_t *root = json_pack("{so si s[oo]}", "map", rows, "seconds", 60, "squads",
                             file_of_rifles(0, 10, 8.5), file_of_rifles(1, 11, 24.5));
    char *text = json_dumps(root, 0);
    sortie_error error;
    sortie_run *run = sortie_open_text(text, NULL, &error);
    CHECK(run, "%s", error.text);
    free(text);
    json_decref(root);
    return run;
}

static bool both_stand(const sortie_run *run) {
    int standing[2] = {0, 0};
    BodyReport body;
    for (int cursor = 0; sim_next_body(run->lockstep.sandbox.sims[0], &cursor, &body);) {
        standing[body.team] += body.hp > 0;
    }
    return standing[0] > 0 && standing[1] > 0;
}

// Adds to `*steps`, and returns their cost. Bare ticks have the same orders, so the fight is the
// same, but neither reading those nor the views is timed.
static Micros fight(sortie_run *run, int seed, bool is_bare, int *steps) {
    assert_true(sortie_reset(run, seed, NULL));
    Micros cost = 0;
    for (; both_stand(run); ++*steps) {
        Micros start = clock_cpu();
        assert_true(sortie_order(run, 0, ORDERS[0], NULL) && sortie_order(run, 1, ORDERS[1], NULL));
        if (is_bare) {
            start = clock_cpu();
            for (int tick = 0; tick < TICKS_A_STEP; tick++) {
                lockstep_tick(&run->lockstep);
            }
        } else {
            sortie_step(run, TICKS_A_STEP);
            assert_true(sortie_events(run) && sortie_view(run, 0, NULL) &&
                        sortie_view(run, 1, NULL));
        }
        cost += clock_cpu() - start;
        assert_false(sortie_get_status(run).is_done);
    }
    return cost;
}

static void measure_clones(Table *table, sortie_run *run, double step_cost) {
    assert_true(sortie_reset(run, 1, NULL) && sortie_order(run, 0, ORDERS[0], NULL));
    sortie_step(run, 5 * TICKS_A_STEP);
    Micros start = clock_cpu();
    for (int i = 0; i < CLONES; i++) {
        sortie_close(sortie_clone(run, NULL));
    }
    table_add(table, "a clone of that fight, beside a step's bare ticks",
              (double)(clock_cpu() - start) / CLONES, step_cost, "us");
}

void bench_lockstep(Table *table) {
    sortie_run *run = open_fight();
    Micros costs[2] = {0, 0};
    int steps[2] = {0, 0};
    for (int seed = 1; seed <= FIGHTS; seed++) {
        for (int is_bare = 0; is_bare < 2; is_bare++) {
            costs[is_bare] += fight(run, seed, is_bare, &steps[is_bare]);
        }
    }
    assert_int_equal(steps[0], steps[1]);
    table_add_target(table, "a lock-step of 15 ticks, ten against eleven, beside the bare ticks",
                     (double)costs[0] / steps[0], (double)costs[1] / steps[1], "us",
                     MOST_TIMES_THE_TICKS);
    measure_clones(table, run, (double)costs[1] / steps[1]);
    sortie_close(run);
}

// By the first row of that commit's own benchmark.
static double cost_of_a_step(const char *programs) {
    Child child;
    char line[512];
    assert_true(child_start(
        &child,
        (const char *[]){probe_program(programs, "sortie-bench").text, "lockstep", "--json", NULL},
        "/dev/null", line, sizeof line));
    child_stop(&child);
    json_t *row = json_loads(line, 0, NULL);
    double cost = json_number_value(json_object_get(row, "measured"));
    CHECK(cost > 0, "there is no cost in %s", line);
    json_decref(row);
    return cost;
}

void bench_fight(Table *table) {
    Turn turns[TURNS];
    for (Turn *turn = turns; table->against && turn < turns + TURNS; turn++) {
        turn->beside = cost_of_a_step(table->against);
        turn->measured = cost_of_a_step(NULL);
    }
    table_add_against(table, "a lock-step of ten against eleven", turns, TURNS, "us", 0.5);
}
