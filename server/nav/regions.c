#include "server/nav/regions.h"

#include <assert.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/groups.h"

// Those of one row that start from `x` to `last`.
static void collect_runs(const BitGrid *grid, int x, int last, int y, Run **runs, int *count) {
    while ((x = bitgrid_find(grid, x, last, y, true)) <= last) {
        int end = bitgrid_find(grid, x, grid->width - 1, y, false);
        *APPEND(*runs, *count) = (Run){x, end - 1, NO_REGION};
        x = end;
    }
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

static void join_rows(Run *runs, int above, int below, int end) {
    for (int middle = below; above < middle && below < end;) {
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
    Regions regions = {.height = grid->height, .rows = ALLOC(RunRow, grid->height)};
    int run_count = 0;
    for (int y = 0, above = 0; y < grid->height; y++) {
        int start = run_count;
        collect_runs(grid, 0, grid->width - 1, y, &regions.first_runs, &run_count);
        for (int i = start; i < run_count; i++) {
            regions.first_runs[i].region = i;
        }
        join_rows(regions.first_runs, above, start, run_count);
        regions.rows[y].count = run_count - start;
        above = start;
    }
    for (int y = 0, start = 0; y < grid->height && run_count > 0;
         start += regions.rows[y++].count) {
        regions.rows[y].runs = regions.first_runs + start;
    }
    regions.sizes = ALLOC(int, run_count);
    for (int i = 0; i < run_count; i++) {
        Run *run = &regions.first_runs[i];
        run->region = run->region == i ? regions.count++ : regions.first_runs[run->region].region;
        regions.sizes[run->region] += run->last - run->first + 1;
    }
    return regions;
}

void regions_free(Regions *regions) {
    for (int y = 0; y < regions->height; y++) {
        free(regions->rows[y].is_own ? regions->rows[y].runs : NULL);
    }
    FREE_ALL(regions->first_runs, regions->rows, regions->sizes, regions->spare);
    *regions = (Regions){0};
}

// The first run that ends at `x` or after it.
static int seek(const RunRow *row, int x) {
    int low = 0;
    for (int high = row->count; low < high;) {
        int middle = (low + high) / 2;
        *(row->runs[middle].last < x ? &low : &high) = middle + (row->runs[middle].last < x);
    }
    return low;
}

// A search spreads from each run at the change, all at the same pace, and those that meet are one.
// They stop once the rest of the grid can keep the numbers that it has.
typedef struct Spread {
    Regions *regions;
    struct Reached {
        Run *run;
        int y, search, old_region;
    } * queue;
    int count;
    int *searches, search_count; // as groups
    int *losers, loser_count;    // regions that have lost cells
} Spread;

// A run that has been reached holds its search in place of its region, and this goes both ways.
static int as_search(int number) {
    return NO_REGION - 1 - number;
}

static void take_from_region(Spread *spread, const Run *run) {
    if (run->region != NO_REGION) {
        spread->regions->sizes[run->region] -= run->last - run->first + 1;
        *APPEND(spread->losers, spread->loser_count) = run->region;
    }
}

static void rewrite_row(Spread *spread, const BitGrid *grid, int y, TileBox changed) {
    RunRow *row = &spread->regions->rows[y];
    int first = seek(row, changed.left - 1);
    int end = first;
    for (; end < row->count && row->runs[end].first <= changed.right + 1; end++) {
        take_from_region(spread, &row->runs[end]);
    }
    RunRow fresh = {0};
    collect_runs(grid, end > first ? int_min(row->runs[first].first, changed.left) : changed.left,
                 int_min(changed.right + 1, grid->width - 1), y, &fresh.runs, &fresh.count);
    RunRow whole = {ALLOC(Run, row->count - (end - first) + fresh.count), .is_own = true};
    for (int i = 0; i < first + fresh.count + row->count - end; i++) {
        int past = i - first - fresh.count;
        // NOLINTBEGIN(clang-analyzer-core.NullDereference): a row with no runs has none to copy
        whole.runs[whole.count++] = i < first  ? row->runs[i]
                                    : past < 0 ? fresh.runs[i - first]
                                               : row->runs[end + past];
        // NOLINTEND(clang-analyzer-core.NullDereference)
    }
    FREE_ALL(fresh.runs, row->is_own ? row->runs : NULL);
    *row = whole;
}

// With no search, each begins one.
static void reach_runs(Spread *spread, int y, int first, int last, int search) {
    if (y < 0 || y >= spread->regions->height) {
        return;
    }
    const RunRow *row = &spread->regions->rows[y];
    for (int i = seek(row, first); i < row->count && row->runs[i].first <= last; i++) {
        Run *run = &row->runs[i];
        if (run->region < NO_REGION) {
            assert(search >= 0); // searches begin in rows that none has reached
            groups_join(spread->searches, search, as_search(run->region));
            continue;
        }
        int own = search < 0 ? spread->search_count++ : search;
        take_from_region(spread, run);
        *APPEND(spread->queue, spread->count) = (struct Reached){run, y, own, run->region};
        run->region = as_search(own);
    }
}

// Gives each search the region that lies ahead of it. False if one has two, or two have the same.
static bool can_stop(const Spread *spread, int next, int *regions) {
    for (int i = 0; i < spread->search_count; i++) {
        regions[i] = NO_REGION;
    }
    for (const struct Reached *ahead = spread->queue + next; ahead < spread->queue + spread->count;
         ahead++) {
        int *region = &regions[groups_find(spread->searches, ahead->search)];
        for (int i = 0; *region != ahead->old_region && i < spread->search_count; i++) {
            if (*region != NO_REGION || regions[i] == ahead->old_region) {
                return false;
            }
        }
        *region = ahead->old_region;
    }
    return true;
}

static int take_number(Regions *regions) {
    int number =
        regions->spare_count > 0 ? regions->spare[--regions->spare_count] : regions->count++;
    regions->sizes[number] = 0;
    return number;
}

static bool renumber(Spread *spread, int *numbers) {
    Regions *regions = spread->regions;
    if (regions->count + spread->search_count > regions->capacity) {
        regions->capacity = 2 * (regions->count + spread->search_count);
        RESIZE(regions->sizes, regions->count, regions->capacity);
        RESIZE(regions->spare, regions->spare_count, regions->capacity);
    }
    bool has_changed = false;
    for (int i = 0; i < spread->count; i++) {
        Run *run = spread->queue[i].run;
        int *number = &numbers[groups_find(spread->searches, spread->queue[i].search)];
        has_changed |= *number == NO_REGION;
        run->region = *number = *number == NO_REGION ? take_number(regions) : *number;
        regions->sizes[*number] += run->last - run->first + 1;
    }
    for (int i = 0; i < spread->loser_count; i++) {
        if (regions->sizes[spread->losers[i]] == 0) {
            regions->sizes[spread->losers[i]] = -1;
            regions->spare[regions->spare_count++] = spread->losers[i];
            has_changed = true;
        }
    }
    return has_changed;
}

bool regions_update(Regions *regions, const BitGrid *grid, TileBox changed) {
    if (changed.left > changed.right) {
        return false;
    }
    Spread spread = {.regions = regions};
    for (int y = changed.top; y <= changed.bottom; y++) {
        rewrite_row(&spread, grid, y, changed);
        reach_runs(&spread, y, changed.left - 1, changed.right + 1, -1);
    }
    reach_runs(&spread, changed.top - 1, changed.left, changed.right, -1);
    reach_runs(&spread, changed.bottom + 1, changed.left, changed.right, -1);
    int *numbers = ALLOC(int, spread.search_count);
    spread.searches = ALLOC(int, spread.search_count);
    groups_reset(spread.searches, spread.search_count);
    for (int next = 0, until = spread.count; next < until;
         until = can_stop(&spread, next, numbers) ? next : next + int_max(next / 2, 1)) {
        for (; next < until && next < spread.count; next++) {
            struct Reached at = spread.queue[next];
            reach_runs(&spread, at.y - 1, at.run->first, at.run->last, at.search);
            reach_runs(&spread, at.y + 1, at.run->first, at.run->last, at.search);
        }
    }
    bool has_changed = renumber(&spread, numbers);
    FREE_ALL(numbers, spread.searches, spread.queue, spread.losers);
    return has_changed;
}

int regions_at(const Regions *regions, int x, int y) {
    if (y < 0 || y >= regions->height) {
        return NO_REGION;
    }
    const RunRow *row = &regions->rows[y];
    int i = seek(row, x);
    return i < row->count && row->runs[i].first <= x ? row->runs[i].region : NO_REGION;
}

int regions_largest(const Regions *regions) {
    int largest = NO_REGION;
    for (int i = 0; i < regions->count; i++) {
        if (regions->sizes[i] > (largest == NO_REGION ? 0 : regions->sizes[largest])) {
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
        for (int i = 0; i < regions->rows[row].count; i++, looked_at++) {
            const Run *run = &regions->rows[row].runs[i];
            int column = int_clamp((int)from_x, run->first, run->last);
            int64_t squared = (column - from_x) * (column - from_x) + rise;
            if (run->region == region && squared < best) {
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
        for (int i = 0; i < regions->rows[row].count; i++) {
            const Run *run = &regions->rows[row].runs[i];
            int64_t length = run->region == region ? run->last - run->first + 1 : 0;
            columns += length * (run->first + run->last) / 2;
            rows += length * row;
        }
    }
    *x = (int)(columns / regions->sizes[region]);
    *y = (int)(rows / regions->sizes[region]);
    regions_move_into(regions, region, x, y);
}
