#include "server/nav/regions.h"

#include "common/base/alloc.h"

static int collect_runs(Regions *regions, const BitGrid *grid) {
    int count = 0;
    int last = grid->width - 1;
    for (int y = 0; y < grid->height; y++) {
        regions->row_starts[y] = count;
        for (int x = 0; (x = bitgrid_find(grid, x, last, y, true)) <= last;) {
            int end = bitgrid_find(grid, x, last, y, false);
            Run run = {x, end - 1, count};
            *APPEND(regions->runs, count) = run;
            x = end;
        }
    }
    regions->row_starts[grid->height] = count;
    return count;
}

// Until the regions are numbered, a run's `region` is its parent in a union-find forest. A parent
// always comes before its child.
static int find_root(Run *runs, int run) {
    while (runs[run].region != run) {
        runs[run].region = runs[runs[run].region].region;
        run = runs[run].region;
    }
    return run;
}

static void join_with_row_above(Regions *regions, int y) {
    Run *runs = regions->runs;
    int above = regions->row_starts[y - 1];
    int below = regions->row_starts[y];
    while (above < regions->row_starts[y] && below < regions->row_starts[y + 1]) {
        if (runs[above].first <= runs[below].last && runs[below].first <= runs[above].last) {
            int a = find_root(runs, above);
            int b = find_root(runs, below);
            runs[int_max(a, b)].region = int_min(a, b);
        }
        if (runs[above].last < runs[below].last) {
            above++;
        } else {
            below++;
        }
    }
}

Regions regions_make(const BitGrid *grid) {
    Regions regions = {.height = grid->height, .row_starts = ALLOC(int, grid->height + 1)};
    int run_count = collect_runs(&regions, grid);
    for (int y = 1; y < grid->height && run_count > 0; y++) {
        join_with_row_above(&regions, y);
    }
    regions.sizes = ALLOC(int, run_count);
    for (int i = 0; i < run_count; i++) {
        Run *run = &regions.runs[i];
        run->region = run->region == i ? regions.count++ : regions.runs[run->region].region;
        regions.sizes[run->region] += run->last - run->first + 1;
    }
    return regions;
}

void regions_free(Regions *regions) {
    free(regions->runs);
    free(regions->row_starts);
    free(regions->sizes);
    *regions = (Regions){0};
}

int regions_at(const Regions *regions, int x, int y) {
    if (y < 0 || y >= regions->height) {
        return NO_REGION;
    }
    for (int low = regions->row_starts[y], high = regions->row_starts[y + 1]; low < high;) {
        int middle = (low + high) / 2;
        if (x > regions->runs[middle].last) {
            low = middle + 1;
        } else if (x < regions->runs[middle].first) {
            high = middle;
        } else {
            return regions->runs[middle].region;
        }
    }
    return NO_REGION;
}

int regions_largest(const Regions *regions) {
    int largest = NO_REGION;
    for (int i = 0; i < regions->count; i++) {
        if (largest == NO_REGION || regions->sizes[i] > regions->sizes[largest]) {
            largest = i;
        }
    }
    return largest;
}

int regions_move_into(const Regions *regions, int region, int *x, int *y) {
    int64_t from_x = *x;
    int64_t from_y = *y;
    int nearest_row = int_clamp(*y, 0, regions->height - 1);
    int64_t best = INT64_MAX;
    int looked_at = 0;
    for (int turn = 0; turn < 2 * regions->height; turn++) {
        int row = nearest_row + (turn % 2 ? -(turn + 1) / 2 : turn / 2); // 0, -1, +1, -2, +2...
        int64_t rise = (row - from_y) * (row - from_y);
        if (row < 0 || row >= regions->height || rise >= best) {
            continue;
        }
        for (int i = regions->row_starts[row]; i < regions->row_starts[row + 1]; i++, looked_at++) {
            int column = int_clamp((int)from_x, regions->runs[i].first, regions->runs[i].last);
            int64_t squared = (column - from_x) * (column - from_x) + rise;
            if (regions->runs[i].region == region && squared < best) {
                best = squared;
                *x = column;
                *y = row;
            }
        }
    }
    return looked_at;
}

void regions_find_middle(const Regions *regions, int region, int *x, int *y) {
    int64_t columns = 0;
    int64_t rows = 0;
    for (int row = 0; row < regions->height; row++) {
        for (int i = regions->row_starts[row]; i < regions->row_starts[row + 1]; i++) {
            const Run *run = &regions->runs[i];
            int64_t length = run->region == region ? run->last - run->first + 1 : 0;
            columns += length * (run->first + run->last) / 2;
            rows += length * row;
        }
    }
    *x = (int)(columns / regions->sizes[region]);
    *y = (int)(rows / regions->sizes[region]);
    regions_move_into(regions, region, x, y);
}
