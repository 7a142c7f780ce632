// The outline of an object, in pixels, and which tiles' centres it holds.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Point {
    double x, y;
} Point;

typedef enum ShapeForm {
    FORM_POLYGON, // rectangles too
    FORM_ELLIPSE, // inside the box of its four corners
    FORM_OPEN,    // a point, a polyline or a text, which holds nothing
} ShapeForm;

// Owns its points.
typedef struct DrawnShape {
    ShapeForm form;
    Point *points;
    int count;
} DrawnShape;

// Turns it clockwise about (0, 0), and then moves that point to `origin`.
void figure_place(DrawnShape *figure, double degrees, Point origin);

// The middle of the box round it.
Point figure_centre(const DrawnShape *figure);

// A grid of tiles, in pixels.
typedef struct Grid {
    Point corner, tile;
    int width, height;
} Grid;

typedef void SpanVisitor(void *context, int row, int first_column, int count);

// Visits the tiles whose centre is inside, or on a left or top edge; and where the figure is long
// but slips between the centres, those along its middle. It takes the work done off `*budget`, and
// returns false if that runs out.
bool figure_cover(const DrawnShape *figure, const Grid *grid, SpanVisitor *visit, void *context,
                  int64_t *budget);
