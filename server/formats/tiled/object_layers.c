#include "common/base/text.h"
#include "protocol/types/family.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/objects.h"
#include "server/formats/tiled/reading.h"

#include <string.h>

// A template's properties are copied to each instance, so they count against the documents' limit.
enum {
    PROPERTY_BYTES = 96
};

typedef struct Painter {
    Level *level;
    Stamp stamp;
} Painter;

typedef struct PropertyTaker {
    Reading *reading;
    LevelObject *object;
} PropertyTaker;

static void paint_span(void *context, int row, int first_column, int count) {
    Painter *painter = context;
    marks_stamp(painter->level, row * painter->level->width + first_column, count, painter->stamp);
}

static Grid grid_of(const Reading *reading) {
    const Level *level = reading->level;
    return (Grid){{level->origin_column * reading->tile.x, level->origin_row * reading->tile.y},
                  reading->tile,
                  level->width,
                  level->height};
}

static bool take_property(void *context, const char *name, const char *value, Error *error) {
    PropertyTaker *taker = context;
    return documents_spend(&taker->reading->documents,
                           PROPERTY_BYTES + (int64_t)(strlen(name) + strlen(value)), error) &&
           level_object_set(taker->object, name, value, error);
}

// Another game's names may be anything. Ours are one short line.
static void tidy_label(Reading *reading, char label[MAX_LABEL_BYTES + 1], const char *written) {
    char *trimmed = text_trimmed_copy(written);
    text_copy(label, MAX_LABEL_BYTES + 1, trimmed);
    text_make_plain(label);
    if (strcmp(label, trimmed) != 0) {
        level_warn(reading->level,
                   "an object's name or class is too long or has control characters, and is read "
                   "as '%.60s'",
                   label);
    }
    free(trimmed);
}

static Vec2 to_units(const Reading *reading, Point pixels) {
    Grid grid = grid_of(reading);
    return vec2((float)((pixels.x - grid.corner.x) / grid.tile.x * reading->exact_tile_size),
                (float)((pixels.y - grid.corner.y) / grid.tile.y * reading->exact_tile_size));
}

// An ellipse is kept as the box round it.
static bool keep_outline(Reading *reading, const Figure *figure, LevelObject *object) {
    bool closed = figure->form != FORM_OPEN && figure->count >= 3;
    Outline outline = {ALLOC(Vec2, figure->count), figure->count, closed ? figure->count : 0};
    for (int i = 0; i < figure->count; i++) {
        outline.points[i] = to_units(reading, figure->points[i]);
    }
    bool ok = level_object_shape(object, outline, reading->error);
    free(outline.points);
    return ok;
}

static bool add_to_level(Reading *reading, const TiledObject *object, const char *type,
                         const char *name, uint8_t marks) {
    Vec2 at = to_units(reading, figure_centre(&object->figure));
    int count = reading->level->object_count;
    PropertyTaker taker = {reading,
                           level_add_object(reading->level, type, name, at, reading->error)};
    bool ok = taker.object != NULL;
    *APPEND(reading->object_marks, count) = marks;
    if (ok && family_row(taker.object->family)->has_shape) {
        ok = keep_outline(reading, &object->figure, taker.object);
    }
    for (int i = 0; ok && i < OBJECT_SOURCES; i++) {
        ok = properties_visit(object->properties[i], take_property, &taker, reading->error);
    }
    return ok;
}

static bool take_object(Reading *reading, const Layer *layer, const TiledObject *object) {
    char class_name[MAX_LABEL_BYTES + 1];
    char name[MAX_LABEL_BYTES + 1];
    tidy_label(reading, class_name, object->class_name);
    tidy_label(reading, name, object->name);
    const char *type = class_name[0] ? class_name : name;
    Painter painter = {reading->level, {0}};
    if (object->figure.form != FORM_OPEN) {
        painter.stamp = marks_of_shape(layer, type);
    }
    Grid grid = grid_of(reading);
    if ((painter.stamp.marks || painter.stamp.has_height) &&
        !figure_cover(&object->figure, &grid, paint_span, &painter, &reading->shape_budget)) {
        return FAIL(reading->error, "the map's shapes are over the limit: together they may cover "
                                    "the largest map about 100 times");
    }
    return add_to_level(reading, object, family_find(type) ? type : class_name, name,
                        painter.stamp.marks);
}

typedef struct LayerVisit {
    Reading *reading;
    const Layer *layer;
    ObjectContext context;
} LayerVisit;

static bool visit_object(void *context, const json_t *node, Error *error) {
    LayerVisit *visit = context;
    TiledObject object;
    bool ok = (object_read(&visit->context, node, &object, error) &&
               take_object(visit->reading, visit->layer, &object)) ||
              node_fail_at(node, "object", error);
    object_free(&object);
    return ok;
}

bool object_layers_stamp(Reading *reading, const Layer *layer) {
    LayerVisit visit = {reading,
                        layer,
                        {&reading->documents,
                         &reading->tilesets,
                         reading->path,
                         {layer->offset_x, layer->offset_y}}};
    bool ok = documents_each_object(&reading->documents, layer->node, visit_object, &visit,
                                    reading->error);
    return ok || FAIL_AT(reading->error, "layer '%.60s'", node_text(layer->node, "name"));
}

void object_layers_drop_walls(Reading *reading, unsigned wall_marks) {
    Level *level = reading->level;
    int kept = 0;
    for (int i = 0; i < level->object_count; i++) {
        if (reading->object_marks[i] & (wall_marks | MARK_LOW | MARK_STAIRS)) {
            level_object_free(&level->objects[i]);
            level->ground_shapes++;
        } else {
            level->objects[kept++] = level->objects[i];
        }
    }
    level->object_count = kept;
}
