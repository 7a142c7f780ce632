#include "server/formats/tiled/painting.h"

#include "server/formats/tiled/objects.h"

enum {
    READING_A_SHAPE = 50 // in figure_cover's units
};

typedef struct ShapePainter {
    Level *level;
    TileMark stamp;
    int painted;
} ShapePainter;

static void paint_span(void *context, int row, int first_column, int count) {
    ShapePainter *painter = context;
    marks_stamp(painter->level, row * painter->level->width + first_column, count, painter->stamp);
    painter->painted += count;
}

bool paint_figure(TiledReading *reading, const DrawnShape *figure, TileMark stamp, int *painted) {
    ShapePainter painter = {reading->level, stamp, 0};
    Grid grid = reading_grid(reading);
    bool ok = figure_cover(figure, &grid, paint_span, &painter, &reading->shape_budget);
    *painted += painter.painted;
    return ok ||
           FAIL(reading->error, "the map's shapes are over the limit: together they may cover "
                                "the largest map about 100 times");
}

static Point place_in_picture(const Picture *picture, Point size, Point point) {
    Point share = {point.x / size.x, point.y / size.y};
    share = picture->flips & GID_TRANSPOSES ? (Point){share.y, share.x} : share;
    share.x = picture->flips & GID_FLIPS_X ? 1 - share.x : share.x;
    share.y = picture->flips & GID_FLIPS_Y ? 1 - share.y : share.y;
    const Point *corners = picture->corners;
    return (Point){corners[0].x + share.x * (corners[1].x - corners[0].x) +
                       share.y * (corners[3].x - corners[0].x),
                   corners[0].y + share.x * (corners[1].y - corners[0].y) +
                       share.y * (corners[3].y - corners[0].y)};
}

bool paint_tile_shapes(TiledReading *reading, const Picture *picture, int *painted) {
    const json_t *shapes =
        json_object_get(json_object_get(picture->tile->node, "objectgroup"), "objects");
    Point size = tileset_image_size(picture->tileset, picture->tile);
    bool ok = true;
    for (size_t i = 0; ok && size.x > 0 && size.y > 0 && i < json_array_size(shapes); i++) {
        DrawnShape figure;
        ok = object_read_shape(json_array_get(shapes, i), &figure, reading->error);
        for (int point = 0; point < figure.count; point++) {
            figure.points[point] = place_in_picture(picture, size, figure.points[point]);
        }
        reading->shape_budget -= READING_A_SHAPE + figure.count;
        ok = ok && paint_figure(reading, &figure, (TileMark){.marks = MARK_TILE_SHAPE}, painted);
        free(figure.points);
    }
    return ok || FAIL_AT(reading->error, "tile %d", (int)picture->tile->id);
}
