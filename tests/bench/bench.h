// Benchmarks. Each row compares two measurements made in the same run, or one with a limit.
#pragma once

#include "common/base/alloc.h"
#include "common/os/clock.h"
#include "protocol/types/level.h"

enum {
    BEST_OF = 3 // for a race against a peer, run in turns: a busy machine only ever adds time
};

typedef struct Table {
    bool json;
    const char *against; // the folder of another commit's programs, or NULL
    const char *commit;  // theirs
    int missed;          // targets
} Table;

void table_print_head(const Table *table);
void table_add(Table *table, const char *what, double measured, double beside, const char *unit);

// The target is met if `measured` is at most `ratio` times `beside`.
void table_add_target(Table *table, const char *what, double measured, double beside,
                      const char *unit, double ratio);

// The target is met if `measured` is at most `limit`.
void table_add_limit(Table *table, const char *what, double measured, double limit,
                     const char *unit);

#define NO_TARGET (-1.0)

// Two things measured one straight after the other.
typedef struct Turn {
    double measured, beside;
} Turn;

// The row is the turn with the median ratio, and its name says where the middle eight tenths lie.
void table_add_turns(Table *table, const char *what, Turn *turns, int count, const char *unit,
                     double ratio);

// The same, beside the other commit, if there is one. The target holds for only one commit.
void table_add_against(Table *table, const char *what, Turn *turns, int count, const char *unit,
                       double ratio);

// Sorts them.
double table_quantile(double *values, int count, double share);

// The same rooms as below, as a text grid with a spawn and a target in each.
Buffer bench_rooms_as_text(int rooms);

// Rooms at a pitch of 16 tiles, so many a side, with doors 2 wide. Release with level_free.
Level bench_rooms(int rooms);

// In milliseconds by the clock, which is all that a browser has.
double bench_median_frame(void);

void bench_ages(Table *table);
void bench_browsers(Table *table);
void bench_batch(Table *table);
void bench_full(Table *table);
void bench_operations(Table *table);
void bench_quiet(Table *table);
void bench_threads(Table *table);
void bench_churn(Table *table);
void bench_crowds(Table *table);
void bench_empty(Table *table);
void bench_fight(Table *table);
void bench_frame(Table *table);
void bench_ground(Table *table);
void bench_idle(Table *table);
void bench_saving(Table *table);
void bench_lockstep(Table *table);
void bench_maps(Table *table);
void bench_marching(Table *table);
void bench_missions(Table *table);
void bench_paths(Table *table);
void bench_rays(Table *table);
void bench_snapshots(Table *table);
void bench_survey(Table *table);
void bench_thousand(Table *table);
void bench_world(Table *table);
