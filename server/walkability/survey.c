#include "server/walkability/survey.h"

#include "common/base/alloc.h"
#include "common/base/groups.h"
#include "server/sim/reach.h"

#include <string.h>

#define SNAP_DISTANCE 1.0f
#define THREAD (2 * COLLIDE_GRAZE) // the radius of something that any gap lets through

// While the rows are read, a span's `patch` is its room, and links are between spans.
typedef struct Scan {
    Survey *survey;
    int *parents; // by span
} Scan;

static Lattice lattice_for(const Level *level, Probe probe) {
    Lattice lattice = {.step = probe.step, .origin = probe.origin};
    lattice.width = lattice_from(lattice, (float)level->width * level->tile_size, MAX_SAMPLES);
    lattice.height = lattice_from(lattice, (float)level->height * level->tile_size, MAX_SAMPLES);
    return lattice;
}

bool survey_is_possible(const Level *level, Probe probe) {
    Lattice lattice = lattice_for(level, probe);
    return (int64_t)lattice.width * lattice.height <= MAX_SAMPLES;
}

static void touch(Scan *scan, int a, int b) {
    Survey *survey = scan->survey;
    if (survey->spans[a].patch == survey->spans[b].patch) {
        groups_join(scan->parents, a, b);
    } else {
        *APPEND(survey->links, survey->link_count) = (RoomLink){a, b};
    }
}

static void add_span(Scan *scan, RowSpan span) {
    int number = scan->survey->span_count;
    int count = number;
    *APPEND(scan->parents, count) = number;
    *APPEND(scan->survey->spans, scan->survey->span_count) = span;
}

static void add_row(Scan *scan, const uint8_t *fits, const int *owners) {
    int width = scan->survey->lattice.width;
    for (const uint8_t *from = fits; (from = memchr(from, 1, (size_t)(fits + width - from)));) {
        const uint8_t *to = memchr(from, 0, (size_t)(fits + width - from));
        int end = to ? (int)(to - fits) : width;
        for (int first = (int)(from - fits), next; first < end; first = next) {
            next = owners ? first + 1 : end;
            while (next < end && owners[next] == owners[first]) {
                next++;
            }
            add_span(scan, (RowSpan){first, next - 1, owners ? owners[first] : NO_ROOM});
            if (fits + first > from) {
                touch(scan, scan->survey->span_count - 2, scan->survey->span_count - 1);
            }
        }
        from = fits + end;
    }
}

static void join_with_row_above(Scan *scan, int y) {
    const Survey *survey = scan->survey;
    int above = survey->row_starts[y - 1];
    for (int below = survey->row_starts[y];
         above < survey->row_starts[y] && below < survey->span_count;) {
        RowSpan upper = survey->spans[above];
        RowSpan lower = survey->spans[below];
        if (upper.first <= lower.last && lower.first <= upper.last) {
            touch(scan, above, below);
        }
        above += upper.last <= lower.last;
        below += lower.last <= upper.last;
    }
}

static void number_patches(Scan *scan) {
    Survey *survey = scan->survey;
    for (int y = 0; scan->parents && y < survey->lattice.height; y++) {
        for (int i = survey->row_starts[y]; i < survey->row_starts[y + 1]; i++) {
            RowSpan *span = &survey->spans[i];
            int root = groups_find(scan->parents, i);
            if (root == i) {
                Vec2 at = {lattice_place(survey->lattice, span->first),
                           lattice_place(survey->lattice, y)};
                *APPEND(survey->patches, survey->patch_count) = (Patch){span->patch, .at = at};
            }
            span->patch = root == i ? survey->patch_count - 1 : survey->spans[root].patch;
            survey->patches[span->patch].size += span->last - span->first + 1;
            survey->free += span->last - span->first + 1;
        }
    }
}

static int compare_links(const void *a, const void *b) {
    const RoomLink *first = a;
    const RoomLink *second = b;
    return first->a != second->a ? first->a - second->a : first->b - second->b;
}

static void link_patches(Survey *survey) {
    for (RoomLink *link = survey->links; link != END_OF(survey->links, survey->link_count);
         link++) {
        *link = (RoomLink){survey->spans[link->a].patch, survey->spans[link->b].patch};
    }
    if (survey->link_count > 0) {
        qsort(survey->links, (size_t)survey->link_count, sizeof(RoomLink), compare_links);
    }
    survey->regions = ALLOC(int, survey->patch_count);
    groups_reset(survey->regions, survey->patch_count);
    int kept = 0;
    for (int i = 0; i < survey->link_count; i++) {
        if (kept == 0 || compare_links(&survey->links[kept - 1], &survey->links[i]) != 0) {
            survey->links[kept++] = survey->links[i];
            groups_join(survey->regions, survey->links[i].a, survey->links[i].b);
        }
    }
    survey->link_count = kept;
    for (int i = 0; i < survey->patch_count; i++) {
        survey->regions[i] = groups_find(survey->regions, i);
    }
}

// What can be blown open or shot away is in nobody's way for good. Returns the bodies that are.
static Obstacle *break_through(const Level *level, Tilemap *map, int *count) {
    Obstacle *bodies = reach_list_bodies(level, count);
    int kept = 0;
    for (int i = 0; i < *count; i++) {
        bodies[kept] = bodies[i];
        kept += !level_object_text(&level->objects[bodies[i].owner - 1], "hp");
    }
    *count = kept;
    for (int i = 0; i < level->object_count; i++) {
        TileBox box = reach_opening_of(level, &level->objects[i]);
        for (int y = box.top; y <= box.bottom; y++) {
            for (int x = box.left; x <= box.right; x++) {
                tilemap_set(map, x, y, TILE_EMPTY);
            }
        }
    }
    return bodies;
}

Survey survey_make(const Level *level, const Rooms *rooms, Probe probe, Progress progress) {
    Survey survey = {level, rooms,
                     tilemap_make(level->width, level->height, level->tile_size, level->tiles),
                     probe, .lattice = lattice_for(level, probe)};
    tilemap_find_ledges(&survey.map, level->heights);
    int body_count;
    Obstacle *bodies = break_through(level, &survey.map, &body_count);
    Nav nav = nav_unbaked(&survey.map, probe.radius, bodies, body_count);
    uint8_t *fits = ALLOC(uint8_t, survey.lattice.width);
    int *owners = rooms->count > 0 ? ALLOC(int, survey.lattice.width) : NULL;
    survey.row_starts = ALLOC(int, survey.lattice.height + 1);
    Scan scan = {.survey = &survey};
    for (int y = 0; y < survey.lattice.height; y++) {
        progress_tell(progress, level->name, y, survey.lattice.height);
        fits_mark_row(&nav, survey.lattice, y, fits);
        if (owners) {
            rooms_paint_row(rooms, survey.lattice, y, owners);
        }
        add_row(&scan, fits, owners);
        survey.row_starts[y + 1] = survey.span_count;
        if (y > 0) {
            join_with_row_above(&scan, y);
        }
    }
    if (survey.span_count > 0) {
        number_patches(&scan);
        link_patches(&survey);
    }
    nav_free(&nav);
    FREE_ALL(bodies, fits, owners, scan.parents);
    return survey;
}

void survey_free(Survey *survey) {
    tilemap_free(&survey->map);
    FREE_ALL(survey->spans, survey->row_starts, survey->patches, survey->links, survey->regions);
    *survey = (Survey){0};
}

// The samples of a box, one at a time.
typedef struct Sweep {
    const Survey *survey;
    int first, end, row, end_row; // columns and rows
    int span, x;
} Sweep;

static void enter_row(Sweep *sweep) {
    const Survey *survey = sweep->survey;
    sweep->span = survey->row_starts[sweep->row];
    sweep->x = sweep->first;
    for (int high = sweep->row < sweep->end_row ? survey->row_starts[sweep->row + 1] : 0;
         sweep->span < high;) {
        int middle = (sweep->span + high) / 2;
        if (survey->spans[middle].last < sweep->first) {
            sweep->span = middle + 1;
        } else {
            high = middle;
        }
    }
}

static Sweep sweep_box(const Survey *survey, Vec2 low, Vec2 high) {
    Lattice lattice = survey->lattice;
    Sweep sweep = {survey, lattice_from(lattice, low.x, lattice.width),
                   lattice_from(lattice, high.x, lattice.width),
                   lattice_from(lattice, low.y, lattice.height),
                   .end_row = lattice_from(lattice, high.y, lattice.height)};
    enter_row(&sweep);
    return sweep;
}

// Returns the next free sample's patch, or NO_PATCH.
static int sweep_next(Sweep *sweep, bool only_reached, Vec2 *at) {
    const Survey *survey = sweep->survey;
    for (; sweep->row < sweep->end_row; sweep->row++, enter_row(sweep)) {
        for (; sweep->span < survey->row_starts[sweep->row + 1] && sweep->x < sweep->end;
             sweep->span++) {
            const RowSpan *span = &survey->spans[sweep->span];
            sweep->x = int_max(sweep->x, span->first);
            if (sweep->x <= span->last && sweep->x < sweep->end &&
                (!only_reached || survey->patches[span->patch].is_reached)) {
                *at = vec2(lattice_place(survey->lattice, sweep->x++),
                           lattice_place(survey->lattice, sweep->row));
                return span->patch;
            }
        }
    }
    return NO_PATCH;
}

int survey_patch_near(const Survey *survey, Vec2 point) {
    float best = SNAP_DISTANCE + survey->probe.radius + survey->probe.step;
    bool is_in_wall = collide_touches(&survey->map, point, 2 * THREAD);
    Sweep sweep =
        sweep_box(survey, vec2_sub(point, vec2(best, best)), vec2_add(point, vec2(best, best)));
    int nearest = NO_PATCH;
    Vec2 at;
    for (int patch; (patch = sweep_next(&sweep, false, &at)) != NO_PATCH;) {
        if (vec2_distance(point, at) < best &&
            (is_in_wall || collide_sweep_clear(&survey->map, point, at, THREAD))) {
            best = vec2_distance(point, at);
            nearest = patch;
        }
    }
    return nearest;
}

int survey_patch_at(const Survey *survey, int column, int row) {
    Sweep sweep = {survey, column, column + 1, row, .end_row = row + 1};
    enter_row(&sweep);
    bool is_free =
        sweep.span < survey->row_starts[row + 1] && survey->spans[sweep.span].first <= column;
    return is_free ? survey->spans[sweep.span].patch : NO_PATCH;
}

int survey_largest_region(const Survey *survey) {
    int *sizes = ALLOC(int, survey->patch_count);
    int largest = NO_PATCH;
    for (int i = 0; i < survey->patch_count; i++) {
        int region = survey->regions[i];
        sizes[region] += survey->patches[i].size;
        largest = largest == NO_PATCH || sizes[region] > sizes[largest] ? region : largest;
    }
    free(sizes);
    return largest;
}

void survey_flood(Survey *survey, int patch) {
    if (patch == NO_PATCH) {
        return;
    }
    bool is_new = !survey->patches[patch].is_reached;
    survey->patches[patch].is_start = true;
    for (int i = 0; is_new && i < survey->patch_count; i++) {
        if (survey->regions[i] == survey->regions[patch]) {
            survey->patches[i].is_reached = true;
            survey->reached += survey->patches[i].size;
        }
    }
}

bool survey_any_reached(const Survey *survey, Vec2 low, Vec2 high, SampleTest *suits,
                        const void *context) {
    Sweep sweep = sweep_box(survey, low, high);
    for (Vec2 at; sweep_next(&sweep, true, &at) != NO_PATCH;) {
        if (suits(survey, context, at)) {
            return true;
        }
    }
    return false;
}

// Each solid thing near a row casts a shadow on it. Points well inside a shadow cannot fit, and
// those near its edge are put to the simulation's own test, so rounding never decides.
#define DOUBT 0.0005f
#define FAR_AWAY (2 * MAX_COORDINATE)

typedef struct Row {
    const Nav *nav;
    Lattice lattice;
    float y;
    uint8_t *fits;
} Row;

static int point_from(const Row *row, float x) {
    return lattice_from(row->lattice, x, row->lattice.width);
}

static void ask(const Row *row, int first, int end) {
    for (int x = first; x < end; x++) {
        row->fits[x] =
            row->fits[x] && nav_fits(row->nav, vec2(lattice_place(row->lattice, x), row->y));
    }
}

// For something that runs from `left` to `right`, `gap` off the row, and keeps centres `reach`
// away.
static void shade(const Row *row, float left, float right, float gap, float reach) {
    if (gap >= reach + DOUBT) {
        return;
    }
    float most = sqrtf((reach + DOUBT) * (reach + DOUBT) - gap * gap);
    int first = point_from(row, left - most);
    int end = point_from(row, right + most);
    int sure_first = end;
    int sure_end = end;
    if (gap < reach - DOUBT) {
        float least = sqrtf((reach - DOUBT) * (reach - DOUBT) - gap * gap);
        sure_first = point_from(row, left - least);
        sure_end = point_from(row, right + least);
        memset(row->fits + sure_first, 0, (size_t)(sure_end - sure_first));
    }
    ask(row, first, sure_first);
    ask(row, sure_end, end);
}

// For each run of `value` in a row of `grid`; with no `length`, for each tile's left edge instead.
static void shade_runs(const Row *row, const BitGrid *grid, int y, bool value, bool has_length,
                       float gap) {
    float size = row->nav->map->tile_size;
    int last = grid->width - 1;
    for (int x = 0; (x = bitgrid_find(grid, x, last, y, value)) <= last;) {
        int end = has_length ? bitgrid_find(grid, x, last, y, !value) : x;
        shade(row, (float)x * size, (float)end * size, gap, row->nav->radius - COLLIDE_GRAZE);
        x = end + 1;
    }
}

static void shade_tiles(const Row *row) {
    const Tilemap *map = row->nav->map;
    float reach = row->nav->radius - COLLIDE_GRAZE;
    shade(row, -FAR_AWAY, 0, 0, reach);
    shade(row, tilemap_extent(map).x, FAR_AWAY, 0, reach);
    int last_row = tilemap_index(map, row->y + reach + DOUBT);
    for (int y = tilemap_index(map, row->y - reach - DOUBT); y <= last_row; y++) {
        float top = (float)y * map->tile_size;
        float gap = fabsf(row->y - float_clamp(row->y, top, top + map->tile_size));
        if (y < 0 || y >= map->height) {
            shade(row, -FAR_AWAY, FAR_AWAY, gap, reach);
            continue;
        }
        shade_runs(row, &map->floor, y, false, true, gap);
        if (map->has_ledges) {
            shade_runs(row, &map->left_ledges, y, true, false, gap);
            shade_runs(row, &map->top_ledges, y, true, true, fabsf(row->y - top));
        }
    }
}

void fits_mark_row(const Nav *nav, Lattice lattice, int row, uint8_t *fits) {
    Row shaded = {nav, lattice, lattice_place(lattice, row), fits};
    memset(fits, 1, (size_t)lattice.width);
    shade_tiles(&shaded);
    Nearby near = pointgrid_around(&nav->obstacle_grid, vec2(0, shaded.y),
                                   vec2(tilemap_extent(nav->map).x, shaded.y),
                                   nav->largest_obstacle + nav->radius);
    for (int i; nearby_next(&near, &i);) {
        Circle body = nav->obstacles[i].body;
        shade(&shaded, body.at.x, body.at.x, fabsf(body.at.y - shaded.y),
              body.radius + nav->radius - COLLIDE_GRAZE);
    }
}

bool survey_reaches(const Survey *survey, Vec2 point) {
    int patch = survey_patch_near(survey, point);
    return patch != NO_PATCH && survey->patches[patch].is_reached;
}
