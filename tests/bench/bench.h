// Benchmarks. Each row compares two measurements of time or size made in the same run.
#pragma once

#include "common/os/clock.h"

typedef struct Table Table;

void table_add(Table *table, const char *what, double measured, double beside, const char *unit);

// Resident memory, in MiB.
double bench_memory(void);

void bench_frame(Table *table);
void bench_maps(Table *table);
void bench_marching(Table *table);
void bench_survey(Table *table);
void bench_world(Table *table);
