#include "server/formats/tiled/shapes.h"

#include "common/base/scalar.h"

#include "common/base/alloc.h"

#include <math.h>

enum {
    ROW_WORK = 8,
    COLUMNS_A_UNIT_OF_WORK = 4
};

void figure_place(DrawnShape *figure, double degrees, Point origin) {
    double cosine = cos(fmod(degrees, 360) * M_PI / 180);
    double sine = sin(fmod(degrees, 360) * M_PI / 180);
    if (fmod(degrees, 90) == 0) { // exactly, or an edge through tile centres would fall either way
        cosine = round(cosine);
        sine = round(sine);
    }
    for (Point *point = figure->points; point != END_OF(figure->points, figure->count); point++) {
        *point = (Point){origin.x + point->x * cosine - point->y * sine,
                         origin.y + point->x * sine + point->y * cosine};
    }
}

static void find_box(const DrawnShape *figure, Point *low, Point *high) {
    *low = *high = figure->points[0];
    for (const Point *point = figure->points; point != END_OF(figure->points, figure->count);
         point++) {
        *low = (Point){fmin(low->x, point->x), fmin(low->y, point->y)};
        *high = (Point){fmax(high->x, point->x), fmax(high->y, point->y)};
    }
}

Point figure_centre(const DrawnShape *figure) {
    Point low;
    Point high;
    find_box(figure, &low, &high);
    return (Point){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each of these gives where the line at height `y` crosses the outline, from left to right.
static int cross_polygon(const DrawnShape *figure, double y, double *xs) {
    int count = 0;
    for (int i = 0; i < figure->count; i++) {
        Point a = figure->points[i];
        Point b = figure->points[i + 1 < figure->count ? i + 1 : 0];
        if ((a.y <= y) != (b.y <= y)) {
            xs[count++] = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        }
    }
    qsort(xs, (size_t)count, sizeof *xs, compare_doubles);
    return count;
}

// The ellipse is centre + u cos t + v sin t, where u and v are half the sides of its box.
static int cross_ellipse(const DrawnShape *figure, double y, double *xs) {
    const Point *corners = figure->points;
    Point u = {(corners[1].x - corners[0].x) / 2, (corners[1].y - corners[0].y) / 2};
    Point v = {(corners[3].x - corners[0].x) / 2, (corners[3].y - corners[0].y) / 2};
    double rise = y - (corners[0].y + u.y + v.y);
    double reach_squared = u.y * u.y + v.y * v.y;
    if (rise * rise >= reach_squared) {
        return 0;
    }
    double middle = corners[0].x + u.x + v.x + rise * (u.x * u.y + v.x * v.y) / reach_squared;
    double half = fabs(u.x * v.y - u.y * v.x) * sqrt(reach_squared - rise * rise) / reach_squared;
    xs[0] = middle - half;
    xs[1] = middle + half;
    return 2;
}

// The first of `count` tiles whose centre is at or past `at`.
static int first_from(double at, double corner, double tile, int count) {
    return (int)fmax(0, fmin(ceil((at - corner) / tile - 0.5), count));
}

// One pass over a figure, row by row. For columns, the figure and the grid are transposed.
typedef struct ShapeScan {
    const DrawnShape *figure;
    Grid grid;
    bool is_transposed, is_thin_box;
    SpanVisitor *visit;
    void *context;
    int64_t *budget;
    double *xs, *other_xs;
} ShapeScan;

static int cross(const ShapeScan *scan, double y, double *xs) {
    const DrawnShape *figure = scan->figure;
    int count =
        figure->form == FORM_ELLIPSE ? cross_ellipse(figure, y, xs) : cross_polygon(figure, y, xs);
    *scan->budget -= figure->count + ROW_WORK * (count + 1);
    return count;
}

static double length_in_tiles(Point a, Point b, Point tile) {
    return hypot((a.x - b.x) / tile.x, (a.y - b.y) / tile.y);
}

static bool is_thin_box(const DrawnShape *figure, Point tile) {
    const Point *corners = figure->points;
    double one = figure->count == 4 ? length_in_tiles(corners[0], corners[1], tile) : 0;
    double other = figure->count == 4 ? length_in_tiles(corners[1], corners[2], tile) : 0;
    return fmin(one, other) < 1 && fmax(one, other) >= 1;
}

// A mere tip, such as a diamond's, is wide again a tile farther on.
static bool stays_thin(const ShapeScan *scan, Point at) {
    Point tile = scan->grid.tile;
    for (int side = -1; side <= 1 && scan->figure->form == FORM_POLYGON; side += 2) {
        const double *xs = scan->other_xs;
        int count = cross(scan, at.y + side * tile.y, scan->other_xs);
        for (int i = 0; i + 1 < count; i += 2) {
            if (xs[i + 1] - xs[i] < tile.x && fabs((xs[i] + xs[i + 1]) / 2 - at.x) < 1.5 * tile.x) {
                return true;
            }
        }
    }
    return false;
}

static void cover_span(const ShapeScan *scan, int row, double y, const double ends[2]) {
    const Grid *grid = &scan->grid;
    int first = first_from(ends[0], grid->corner.x, grid->tile.x, grid->width);
    int columns = first_from(ends[1], grid->corner.x, grid->tile.x, grid->width) - first;
    Point middle = {(ends[0] + ends[1]) / 2, y};
    double column = floor((middle.x - grid->corner.x) / grid->tile.x);
    if (columns > 0 && !scan->is_transposed) {
        scan->visit(scan->context, row, first, columns);
        *scan->budget -= columns / COLUMNS_A_UNIT_OF_WORK;
    } else if (columns == 0 && column >= 0 && column < grid->width &&
               (scan->is_thin_box || stays_thin(scan, middle))) {
        scan->visit(scan->context, scan->is_transposed ? (int)column : row,
                    scan->is_transposed ? row : (int)column, 1);
    }
}

static void cover_rows(const ShapeScan *scan) {
    const Grid *grid = &scan->grid;
    Point low;
    Point high;
    find_box(scan->figure, &low, &high);
    int end = first_from(high.y, grid->corner.y, grid->tile.y, grid->height);
    for (int row = first_from(low.y, grid->corner.y, grid->tile.y, grid->height);
         row < end && *scan->budget >= 0; row++) {
        double y = grid->corner.y + (row + 0.5) * grid->tile.y;
        int count = cross(scan, y, scan->xs);
        for (int i = 0; i + 1 < count && *scan->budget >= 0; i += 2) {
            cover_span(scan, row, y, &scan->xs[i]);
        }
    }
}

static Point transposed(Point point) {
    return (Point){point.y, point.x};
}

bool figure_cover(const DrawnShape *figure, const Grid *grid, SpanVisitor *visit, void *context,
                  int64_t *budget) {
    if (figure->form == FORM_OPEN) {
        return *budget >= 0;
    }
    DrawnShape turned = {figure->form, ALLOC(Point, figure->count), figure->count};
    for (int i = 0; i < figure->count; i++) {
        turned.points[i] = transposed(figure->points[i]);
    }
    ShapeScan scan = {figure,
                      *grid,
                      false,
                      is_thin_box(figure, grid->tile),
                      visit,
                      context,
                      budget,
                      ALLOC(double, figure->count),
                      ALLOC(double, figure->count)};
    cover_rows(&scan);
    scan.figure = &turned;
    scan.grid = (Grid){transposed(grid->corner), transposed(grid->tile), grid->height, grid->width};
    scan.is_transposed = true;
    cover_rows(&scan);
    FREE_ALL(scan.xs, scan.other_xs, turned.points);
    return *budget >= 0;
}
