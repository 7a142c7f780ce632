// A thousand generated missions: each must pass the check, and is timed beside it.
#include "tests/support/missions.h"
#include "tests/bench/bench.h"

enum {
    SEEDS = 1000,
    MOST_TIMES_THE_CHECK = 20
};

void bench_missions(Table *table) {
    double all[2] = {0, 0}; // making, and checking
    double worst[2] = {0, 1};
    for (int seed = 1; seed <= SEEDS; seed++) {
        Micros start = clock_cpu();
        Level level = mission_of_seed(seed);
        Micros made = clock_cpu();
        Atlas atlas = mission_checked(&level, seed);
        double costs[] = {(double)(made - start) / MILLISECOND,
                          (double)(clock_cpu() - made) / MILLISECOND};
        bool is_worst = costs[0] * worst[1] > worst[0] * costs[1];
        for (int i = 0; i < 2; i++) {
            all[i] += costs[i] / SEEDS;
            worst[i] = is_worst ? costs[i] : worst[i];
        }
        atlas_free(&atlas);
        level_free(&level);
    }
    table_add(table, "making a mission, beside checking it: the mean of 1,000 that pass", all[0],
              all[1], "ms");
    table_add_target(table, "the same, for the worst of them", worst[0], worst[1], "ms",
                     MOST_TIMES_THE_CHECK);
}
