#include "server/formats/tiled/object_layers.h"

#include "common/base/text.h"
#include "protocol/types/family.h"
#include "server/formats/tiled/marks.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/objects.h"
#include "server/formats/tiled/parse.h"

#include <stdio.h>
#include <string.h>

// A template's properties are copied to each instance, so they count against the documents' limit.
enum {
    PROPERTY_BYTES = 96
};

typedef struct PropertyTaker {
    TiledReading *reading;
    LevelObject *object;
} PropertyTaker;

static bool take_property(void *context, const char *name, const char *value, Error *error) {
    PropertyTaker *taker = context;
    return documents_spend(&taker->reading->documents,
                           PROPERTY_BYTES + (int64_t)(strlen(name) + strlen(value)), error) &&
           level_object_set(taker->object, name, value, error);
}

// Another game's names may be anything. Ours are one short line.
static void tidy_label(TiledReading *reading, char label[MAX_LABEL_BYTES + 1],
                       const char *written) {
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

static Vec2 to_units(const TiledReading *reading, Point pixels) {
    Grid grid = reading_grid(reading);
    return vec2((float)((pixels.x - grid.corner.x) / grid.tile.x * reading->exact_tile_size),
                (float)((pixels.y - grid.corner.y) / grid.tile.y * reading->exact_tile_size));
}

// An ellipse is kept as the box round it.
static bool keep_outline(TiledReading *reading, const DrawnShape *figure, LevelObject *object) {
    bool closed = figure->form != FORM_OPEN && figure->count >= 3;
    Outline outline = {ALLOC(Vec2, figure->count), figure->count, closed ? figure->count : 0};
    for (int i = 0; i < figure->count; i++) {
        outline.points[i] = to_units(reading, figure->points[i]);
    }
    bool ok = level_object_shape(object, outline, reading->error);
    free(outline.points);
    return ok;
}

// Saves from release 0.1 know it by the cell where it would stand with no tile offset.
static bool note_old_key(TiledReading *reading, const TiledObject *tiled, LevelObject *object) {
    Point centre = figure_centre(&tiled->figure);
    LevelObject unshifted = *object;
    unshifted.at = to_units(reading, (Point){centre.x - tiled->shift.x, centre.y - tiled->shift.y});
    ObjectKey old = level_object_key(reading->level, &unshifted);
    return !level_object_is_consumed(object) ||
           strcmp(old.text, level_object_key(reading->level, object).text) == 0 ||
           level_object_set(object, OLD_KEY_PROPERTY, old.text, reading->error);
}

static bool add_to_level(TiledReading *reading, const TiledObject *object, const char *type,
                         const char *name, uint8_t marks) {
    Vec2 at = to_units(reading, figure_centre(&object->figure));
    int count = reading->level->object_count;
    PropertyTaker taker = {reading,
                           level_add_object(reading->level, type, name, at, reading->error)};
    bool ok = taker.object != NULL;
    *APPEND(reading->origins, count) = (ObjectOrigin){object->id, marks};
    if (ok && !taker.object->family && type[0] && name[0]) { // a script may ask who is inside it
        if (!keep_outline(reading, &object->figure, taker.object)) {
            level_object_shape(taker.object, (Outline){0}, reading->error);
        }
    } else if (ok && family_row(taker.object->family)->has_shape) {
        ok = keep_outline(reading, &object->figure, taker.object);
    }
    for (int i = 0; ok && i < OBJECT_SOURCES; i++) {
        ok = properties_visit(object->properties[i], take_property, &taker, reading->error);
    }
    return ok && note_old_key(reading, object, taker.object);
}

// A chest's picture may well have a shape, but the game gives its own objects their own bodies.
static bool paint_shapes_of_tile(TiledReading *reading, const TiledObject *object, const char *type,
                                 uint8_t *marks) {
    if (!object->tile || !object->tile->has_shape || !object->tileset ||
        object->figure.count != 4 || family_find(type)) {
        return true;
    }
    Picture picture = {object->tileset, object->tile, .flips = object->gid & ~GID_TRANSPOSES};
    memcpy(picture.corners, object->figure.points, sizeof picture.corners);
    int painted = 0;
    bool ok = paint_tile_shapes(reading, &picture, &painted);
    *marks |= painted > 0 ? MARK_TILE_SHAPE : 0;
    return ok;
}

static bool take_object(TiledReading *reading, const Layer *layer, const TiledObject *object) {
    char class_name[MAX_LABEL_BYTES + 1];
    char name[MAX_LABEL_BYTES + 1];
    tidy_label(reading, class_name, object->class_name);
    tidy_label(reading, name, object->name);
    const char *type = class_name[0] ? class_name : name;
    TileMark stamp = object->figure.form == FORM_OPEN ? (TileMark){0} : marks_of_shape(layer, type);
    return (!(stamp.marks || stamp.has_height) ||
            paint_figure(reading, &object->figure, stamp, &(int){0})) &&
           paint_shapes_of_tile(reading, object, type, &stamp.marks) &&
           add_to_level(reading, object, family_find(type) ? type : class_name, name, stamp.marks);
}

typedef struct LayerVisit {
    TiledReading *reading;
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

bool object_layers_stamp(TiledReading *reading, const Layer *layer) {
    LayerVisit visit = {reading,
                        layer,
                        {&reading->documents,
                         &reading->tilesets,
                         reading->path,
                         {layer->offset_x, layer->offset_y}}};
    bool ok =
        parse_each_object(&reading->documents, layer->node, visit_object, &visit, reading->error);
    return ok || FAIL_AT(reading->error, "layer '%.60s'", node_text(layer->node, "name"));
}

static bool leads_to_own_map(const Level *level, const LevelObject *portal) {
    const char *map = level_object_text(portal, "map");
    size_t length = strlen(level->name);
    return !map || (strncmp(map, level->name, length) == 0 && (!map[length] || map[length] == '.'));
}

// Tiled writes a reference as the other object's id, or 0 if it is unset.
static void follow_reference(TiledReading *reading, LevelObject *object, const char *property,
                             FamilyId family) {
    Level *level = reading->level;
    const char *value = level_object_text(object, property);
    double id;
    if (!value || !node_parse_number(value, &id, NULL) || level_find_object(level, family, value)) {
        return;
    }
    char label[32] = "";
    for (int i = 0; id != 0 && i < level->object_count; i++) {
        if ((double)reading->origins[i].id == id && level->objects[i].family == family) {
            snprintf(label, sizeof label, "#%.0f", id);
            level_object_set(&level->objects[i], LABEL_PROPERTY, label, &(Error){0});
        }
    }
    if (id == 0 || label[0]) {
        level_object_set(object, property, label, &(Error){0});
    }
}

void object_layers_finish(TiledReading *reading, unsigned wall_marks) {
    Level *level = reading->level;
    for (LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        if (object->family == FAMILY_HOSTILE) {
            follow_reference(reading, object, "route", FAMILY_ROUTE);
        } else if (object->family == FAMILY_PORTAL && leads_to_own_map(level, object)) {
            follow_reference(reading, object, "arrival", FAMILY_SPAWN);
        }
    }
    int kept = 0;
    for (int i = 0; i < level->object_count; i++) {
        if (reading->origins[i].marks & (wall_marks | MARK_LOW | MARK_STAIRS)) {
            level_object_free(&level->objects[i]);
            level->ground_shapes++;
        } else {
            level->objects[kept++] = level->objects[i];
        }
    }
    level->object_count = kept;
}
