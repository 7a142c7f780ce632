// Each solid thing near the row casts a shadow on it. Points well inside a shadow cannot fit, and
// those near its edge are put to the simulation's own test, so rounding never decides.
#include "server/walkability/fits.h"

#include <string.h>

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
