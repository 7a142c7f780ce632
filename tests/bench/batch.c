// A batch's step from Python, with its orders and observations, beside the ticks in it.
#include "tests/bench/bench.h"
#include "tests/support/check.h"

#define MOST_TIMES_THE_TICKS 1.2

enum {
    MOST_ROUNDS = 64
};

static void measure(Table *table, const char *what, const char *arguments, double target) {
    char text[4096];
    snprintf(text, sizeof text,
             "SORTIE_LIBRARY='" TIMED_LIBRARY "' PYTHONPATH='" TESTS_DIR "/../server/python' "
             "/usr/bin/python3 -B '" TESTS_DIR "/bench/batch.py' %s",
             arguments);
    FILE *python = popen(text, "r");
    Turn turns[MOST_ROUNDS];
    int count = 0;
    while (count < MOST_ROUNDS && fgets(text, sizeof text, python)) {
        char *rest;
        turns[count].measured = strtod(text, &rest);
        turns[count++].beside = strtod(rest, NULL);
    }
    CHECK(pclose(python) == 0 && count > 0, "batch.py has failed");
    table_add_turns(table, what, turns, count, "us", target);
}

void bench_batch(Table *table) {
    measure(table, "a batch's step, ten against eleven", "outnumbered", MOST_TIMES_THE_TICKS);
    measure(table, "the same with resets", "outnumbered resets", NO_TARGET);
    measure(table, "a batch's step, three against three", "duel", MOST_TIMES_THE_TICKS);
    measure(table, "the same with resets", "duel resets", NO_TARGET);
}
