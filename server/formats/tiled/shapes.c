#include "server/formats/tiled/shapes.h"

#include "common/base/scalar.h"

#include "common/base/alloc.h"

#include <math.h>

enum {
    ROW_WORK = 8,
    COLUMNS_A_UNIT_OF_WORK = 4
};

void figure_place(Figure *figure, double degrees, Point origin) {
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

static void find_box(const Figure *figure, Point *low, Point *high) {
    *low = *high = figure->points[0];
    for (const Point *point = figure->points; point != END_OF(figure->points, figure->count);
         point++) {
        *low = (Point){fmin(low->x, point->x), fmin(low->y, point->y)};
        *high = (Point){fmax(high->x, point->x), fmax(high->y, point->y)};
    }
}

Point figure_centre(const Figure *figure) {
    Point low;
    Point high;
    find_box(figure, &low, &high);
    return (Point){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Each of these gives where the line at height `y` crosses the outline, from left to right.
static int cross_polygon(const Figure *figure, double y, double *xs) {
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
static int cross_ellipse(const Figure *figure, double y, double *xs) {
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

bool figure_cover(const Figure *figure, const Grid *grid, SpanVisitor *visit, void *context,
                  int64_t *budget) {
    Point low;
    Point high;
    find_box(figure, &low, &high);
    double *xs = ALLOC(double, figure->count);
    int end = figure->form == FORM_OPEN
                  ? 0
                  : first_from(high.y, grid->corner.y, grid->tile.y, grid->height);
    for (int row = first_from(low.y, grid->corner.y, grid->tile.y, grid->height);
         row < end && *budget >= 0; row++) {
        double y = grid->corner.y + (row + 0.5) * grid->tile.y;
        int count = figure->form == FORM_ELLIPSE ? cross_ellipse(figure, y, xs)
                                                 : cross_polygon(figure, y, xs);
        *budget -= figure->count + ROW_WORK * (count + 1);
        for (int i = 0; i + 1 < count; i += 2) {
            int first = first_from(xs[i], grid->corner.x, grid->tile.x, grid->width);
            int columns = first_from(xs[i + 1], grid->corner.x, grid->tile.x, grid->width) - first;
            visit(context, row, first, columns);
            *budget -= columns / COLUMNS_A_UNIT_OF_WORK;
        }
    }
    free(xs);
    return *budget >= 0;
}
