#include "server/formats/tiled/stamping.h"

#include "common/base/text.h"
#include "protocol/types/family.h"
#include "server/formats/tiled/layers.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/objects.h"
#include "server/formats/tiled/parse.h"

#include <stdio.h>
#include <string.h>

enum {
    CACHED_BRUSHES = 512,
    FARTHEST_OFFSET = 1 << 28
};

// One row of a block, and where it lies among the editor's columns and rows.
typedef struct TileRow {
    const uint8_t *cells;
    int64_t x, y, count;
} TileRow;

typedef void RowVisitor(void *context, const TileRow *row);

static uint32_t cell_in(const TileRow *row, int64_t index) {
    const uint8_t *bytes = row->cells + 4 * index;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static uint32_t gid_in(const TileRow *row, int64_t index) {
    return cell_in(row, index) & GID_MASK;
}

static int64_t whole_tiles(double pixels, double tile) {
    return (int64_t)fmax(-FARTHEST_OFFSET, fmin(floor(pixels / tile + 0.5), FARTHEST_OFFSET));
}

// With no visitor, it only counts the cells.
static bool each_row(TiledReading *reading, const Layer *layer, int64_t *total, RowVisitor *visit,
                     void *context) {
    Block *blocks = NULL;
    int count = 0;
    bool ok = cells_list_blocks(layer->node, reading->map, &blocks, &count, total, reading->error);
    for (int i = 0; ok && visit && i < count; i++) {
        const Block *block = &blocks[i];
        ok = cells_decode(&reading->documents, block, &reading->cells, reading->error);
        for (int64_t y = 0; ok && block->width > 0 && y < block->height; y++) {
            visit(context, &(TileRow){reading->cells.bytes + 4 * y * block->width,
                                      block->x + whole_tiles(layer->offset_x, reading->tile.x),
                                      block->y + y + whole_tiles(layer->offset_y, reading->tile.y),
                                      block->width});
        }
    }
    free(blocks);
    return ok || node_fail_at(layer->node, "layer", reading->error);
}

static bool each_layer(TiledReading *reading, RowVisitor *visit, void *context) {
    int64_t total = 0;
    for (int i = 0; i < reading->layers.count; i++) {
        if (reading->layers.all[i].has_tiles &&
            !each_row(reading, &reading->layers.all[i], &total, visit, context)) {
            return false;
        }
    }
    return true;
}

typedef struct Extent {
    int64_t left, top, right, bottom; // inclusive
} Extent;

static void grow_to_painted(void *context, const TileRow *row) {
    Extent *box = context;
    int64_t first = 0;
    int64_t last = row->count - 1;
    while (first <= last && !gid_in(row, first)) {
        first++;
    }
    while (last > first && !gid_in(row, last)) {
        last--;
    }
    if (first <= last) {
        box->left = row->x + first < box->left ? row->x + first : box->left;
        box->right = row->x + last > box->right ? row->x + last : box->right;
        box->top = row->y < box->top ? row->y : box->top;
        box->bottom = row->y > box->bottom ? row->y : box->bottom;
    }
}

bool tile_layers_measure(TiledReading *reading, bool infinite) {
    Error *error = reading->error;
    if (!infinite) {
        int64_t width = -1;
        int64_t height = -1;
        return node_integer(reading->map, "width", 0, INT64_MAX / 2, &width, error) &&
               node_integer(reading->map, "height", 0, INT64_MAX / 2, &height, error) &&
               level_set_size(reading->level, width, height, (float)reading->exact_tile_size,
                              error) &&
               each_layer(reading, NULL, NULL);
    }
    Extent box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    if (!each_layer(reading, NULL, NULL) || !each_layer(reading, grow_to_painted, &box)) {
        return false;
    }
    if (box.left > box.right) {
        return FAIL(error, "an infinite map is as large as its painted tiles, and this has none");
    }
    reading->level->origin_column = (int)box.left;
    reading->level->origin_row = (int)box.top;
    return level_set_size(reading->level, box.right - box.left + 1, box.bottom - box.top + 1,
                          (float)reading->exact_tile_size, error);
}

// What painting one gid does.
typedef struct Brush {
    uint32_t gid;
    TileMark stamp;
    int64_t shift_x, shift_y; // in tiles
    Picture picture;          // it has a tile only if that is larger than the grid, and has shapes
} Brush;

typedef struct Stamper {
    TiledReading *reading;
    const Layer *layer;
    uint32_t orphan; // a gid of no tileset
    bool has_failed;
    Brush brushes[CACHED_BRUSHES]; // looking a gid up is slow, and a layer has few
} Stamper;

static Brush make_brush(Stamper *stamper, uint32_t gid) {
    TiledReading *reading = stamper->reading;
    const TilesetUse *use = tilesets_use_of(&reading->tilesets, gid);
    const TileInfo *tile = tilesets_tile(&reading->tilesets, use, gid);
    Brush brush = {gid, .stamp = marks_of_tile(stamper->layer, tile)};
    if (!use) {
        stamper->orphan = gid;
        return brush;
    }
    if (tile && tile->is_faulty) {
        properties_read_traits(tile->properties, &(Traits){0}, reading->error);
        stamper->has_failed = !FAIL_AT(reading->error, "tile %d", (int)tile->id);
    }
    const Tileset *tileset = &reading->tilesets.all[use->tileset];
    Point size = tileset_image_size(tileset, tile);
    bool is_large = (size.x > reading->tile.x || size.y > reading->tile.y) &&
                    strcmp(node_text(tileset->node, "tilerendersize"), "grid") != 0;
    reading->painted_tiles_have_shapes |= tile && tile->has_shape;
    if (tile && tile->has_shape && is_large) {
        brush.picture = (Picture){tileset, .tile = tile};
        brush.stamp.marks &= (uint8_t)~MARK_TILE_SHAPE;
    }
    brush.shift_x = whole_tiles(tileset->offset.x, reading->tile.x);
    brush.shift_y = whole_tiles(tileset->offset.y, reading->tile.y);
    return brush;
}

// A large tile stands on the bottom left corner of its cell.
static void paint_large_tile(Stamper *stamper, Picture picture, const TileRow *row, int64_t index) {
    TiledReading *reading = stamper->reading;
    picture.flips = cell_in(row, index);
    Point size = tileset_image_size(picture.tileset, picture.tile);
    size = picture.flips & GID_TRANSPOSES ? (Point){size.y, size.x} : size;
    double left = (double)(row->x + index) * reading->tile.x + picture.tileset->offset.x;
    double bottom = (double)(row->y + 1) * reading->tile.y + picture.tileset->offset.y;
    for (int corner = 0; corner < 4; corner++) {
        picture.corners[corner] =
            (Point){left + (corner == 1 || corner == 2) * size.x, bottom - (corner < 2) * size.y};
    }
    stamper->has_failed = stamper->has_failed || !paint_tile_shapes(reading, &picture, &(int){0});
}

// What an offset has moved off a finite map is dropped.
static void stamp_run(TiledReading *reading, const Brush *brush, const TileRow *run) {
    Level *level = reading->level;
    int64_t left = run->x + brush->shift_x - level->origin_column;
    int64_t y = run->y + brush->shift_y - level->origin_row;
    int64_t first = left < 0 ? 0 : left;
    int64_t end = left + run->count < level->width ? left + run->count : level->width;
    if (y >= 0 && y < level->height && first < end) {
        marks_stamp(level, (int)(y * level->width + first), (int)(end - first), brush->stamp);
        for (int64_t x = first; x < end; x++) {
            bitgrid_set(&reading->painted, (int)x, (int)y, true);
        }
    }
}

static void stamp_row(void *context, const TileRow *row) {
    Stamper *stamper = context;
    for (int64_t i = 0, run; i < row->count && !stamper->has_failed; i += run) {
        uint32_t gid = gid_in(row, i);
        for (run = 1; i + run < row->count && gid_in(row, i + run) == gid;) {
            run++;
        }
        if (!gid) {
            continue;
        }
        Brush *brush = &stamper->brushes[gid % CACHED_BRUSHES];
        if (brush->gid != gid) {
            *brush = make_brush(stamper, gid);
        }
        stamp_run(stamper->reading, brush, &(TileRow){.x = row->x + i, .y = row->y, .count = run});
        for (int64_t large = 0; brush->picture.tile && large < run; large++) {
            paint_large_tile(stamper, brush->picture, row, i + large);
        }
    }
}

bool tile_layers_stamp(TiledReading *reading, const Layer *layer) {
    Stamper stamper = {.reading = reading, .layer = layer};
    int64_t total = 0;
    bool ok = each_row(reading, layer, &total, stamp_row, &stamper);
    if (stamper.orphan) {
        level_warn(reading->level, "layer '%.60s': gid %u is in no tileset",
                   node_text(layer->node, "name"), stamper.orphan);
    }
    return ok && (!stamper.has_failed || node_fail_at(layer->node, "layer", reading->error));
}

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
