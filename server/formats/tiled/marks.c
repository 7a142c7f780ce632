#include "server/formats/tiled/marks.h"

#include "common/base/text.h"
#include "common/map/tilemap.h"
#include "protocol/types/family.h"
#include "server/formats/tiled/objects.h"

#include <stdio.h>

enum {
    STRONG_MARKS = MARK_LAYER | MARK_TILE_PROPERTY | MARK_OBJECT | MARK_TILE_SHAPE
};

static void add_ground(TileMark *stamp, const Traits *traits) {
    stamp->marks |= (uint8_t)((traits->low ? MARK_LOW : 0) | (traits->stairs ? MARK_STAIRS : 0));
    stamp->height = traits->has_height ? traits->height : stamp->height;
    stamp->has_height |= traits->has_height;
}

TileMark marks_of_tile(const Layer *layer, const TileInfo *tile) {
    TileMark stamp = {0};
    add_ground(&stamp, &layer->traits);
    if (tile) {
        add_ground(&stamp, &tile->traits);
        stamp.marks |= (uint8_t)((tile->traits.wall ? MARK_TILE_PROPERTY : 0) |
                                 (tile->has_shape ? MARK_TILE_SHAPE : 0));
    }
    // A weak name is a guess, so it gives way to a tile that says what it is.
    bool weak = layer->weak && stamp.marks < MARK_LOW;
    stamp.marks |= (uint8_t)((layer->traits.wall ? MARK_LAYER : 0) | (weak ? MARK_WEAK_LAYER : 0) |
                             (layer->named ? MARK_NAMED_LAYER : 0));
    return stamp;
}

TileMark marks_of_shape(const Layer *layer, const char *type) {
    TileMark stamp = family_find(type) ? (TileMark){0} : marks_of_tile(layer, NULL);
    stamp.marks |= class_means_wall(type) ? MARK_OBJECT : 0;
    return stamp;
}

void marks_stamp(Level *level, int first, int count, TileMark stamp) {
    uint8_t *tiles = level->tiles + first;
    for (int i = 0; i < count; i++) {
        tiles[i] |= stamp.marks;
    }
    if (stamp.has_height && !level->heights) {
        level->heights = ALLOC(float, level->width * level->height);
    }
    for (int i = 0; stamp.has_height && i < count; i++) {
        level->heights[first + i] = stamp.height;
    }
}

static void name_the_rule(Level *level, unsigned marks) {
    static const char *const NAMES[] = {"layer",      "tile-property", "object",
                                        "tile-shape", "weak-layer",    "wall_layers"};
    size_t length = 0;
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        if (marks >> i & 1) {
            length += (size_t)snprintf(level->wall_rule + length, sizeof level->wall_rule - length,
                                       "%s%s", length ? "+" : "", NAMES[i]);
        }
    }
    if (!marks) {
        TEXT_COPY(level->wall_rule, "none");
        level_warn(level, "no walls were found; name a layer Collision, give tiles the property "
                          "collides, or list layers in the map property wall_layers");
    }
}

unsigned marks_settle(Level *level, bool has_wall_layers, bool painted_tiles_have_shapes) {
    int count = level->width * level->height;
    unsigned found = 0;
    for (int i = 0; i < count; i++) {
        found |= level->tiles[i];
    }
    // A barrel's shape is no reason to doubt that a layer called Walls is walls.
    unsigned telling = STRONG_MARKS & ~(painted_tiles_have_shapes ? 0 : (unsigned)MARK_TILE_SHAPE);
    unsigned walls = has_wall_layers   ? MARK_NAMED_LAYER
                     : found & telling ? STRONG_MARKS
                                       : MARK_WEAK_LAYER | STRONG_MARKS;
    int hidden = 0;
    for (int i = 0; i < count; i++) {
        unsigned marks = level->tiles[i];
        hidden += (marks & walls) && (marks & MARK_LOW);
        level->tiles[i] = marks & walls         ? TILE_WALL
                          : marks & MARK_LOW    ? TILE_LOW
                          : marks & MARK_STAIRS ? TILE_STAIRS
                                                : TILE_EMPTY;
    }
    if (hidden > 0) {
        level_warn(level, "%d tiles are marked both low and wall, and are walls", hidden);
    }
    name_the_rule(level, found & walls);
    return walls;
}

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
