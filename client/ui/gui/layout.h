// Dividing a panel up. A column is the room that is left: rows are taken from its top, and a row is
// cut into cells, each a column in its turn. All sizes are in pixels.
#pragma once

#include "common/base/vec2.h"

typedef struct Column {
    Vec2 at;
    float width;
    bool is_tight;      // for small controls, as the rows of a list are
    bool only_measures; // widgets take their room in it, and draw nothing
} Column;

static inline Column layout_row(Column *column, float height) {
    Column row = *column;
    column->at.y += height;
    return row;
}

// The part that is `width` wide and starts at `offset` from its corner.
static inline Column layout_part(Column row, Vec2 offset, float width) {
    row.at = vec2_add(row.at, offset);
    row.width = width;
    return row;
}

// With a margin above, and on both sides.
static inline Column layout_inset(Column row, float sides, float above) {
    return layout_part(row, vec2(sides, above), row.width - 2 * sides);
}

static inline Column layout_centre(Column row, float width) {
    return layout_part(row, vec2((row.width - width) / 2, 0), width);
}

// Between two shares of its width.
static inline Column layout_span(Column row, float from, float to) {
    return layout_part(row, vec2(from * row.width, 0), (to - from) * row.width);
}

// These two take a cell off one end, and leave the rest.
static inline Column layout_cut_left(Column *row, float width, float gap) {
    Column cell = layout_part(*row, vec2(0, 0), width);
    *row = layout_part(*row, vec2(width + gap, 0), row->width - width - gap);
    return cell;
}

static inline Column layout_cut_right(Column *row, float width, float gap) {
    Column cell = layout_part(*row, vec2(row->width - width, 0), width);
    row->width -= width + gap;
    return cell;
}

// One of `count` equal cells.
static inline Column layout_cell(Column row, int index, int count, float gap) {
    float pitch = (row.width + gap) / (float)count;
    return layout_part(row, vec2((float)index * pitch, 0), pitch - gap);
}

// A list in several columns, which reads down and then across.
typedef struct LayoutGrid {
    Column area;
    int columns, rows;
    float gap, row_height;
} LayoutGrid;

static inline LayoutGrid layout_grid(Column *column, int count, int columns, float gap,
                                     float row_height) {
    int rows = (count + columns - 1) / columns;
    return (LayoutGrid){layout_row(column, (float)rows * row_height), columns, rows, gap,
                        row_height};
}

static inline Column layout_grid_cell(LayoutGrid grid, int index) {
    Column cell = layout_cell(grid.area, index / grid.rows, grid.columns, grid.gap);
    return layout_inset(cell, 0, (float)(index % grid.rows) * grid.row_height);
}
