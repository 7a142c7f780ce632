#include "server/formats/tiled/objects.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/parse.h"

#include <string.h>

// An object in a map, and the one in its template, which is NULL if it has none.
typedef struct Templated {
    const json_t *own, *model;
    const json_t *template_root;
    Path template_path;
    const json_t *tileset; // if it shows a tile
    bool shows_tile;
} Templated;

static const json_t *holder_of(const Templated *templated, const char *key) {
    return json_object_get(templated->own, key) ? templated->own : templated->model;
}

static bool read_template(const ObjectContext *context, Templated *templated, Error *error) {
    if (!json_object_get(templated->own, "template")) {
        return true;
    }
    const char *path = templated->template_path.text;
    if (!node_path(templated->own, "template", context->path, &templated->template_path, error) ||
        !(templated->template_root = parse_file(context->documents, path, "template", error))) {
        return false;
    }
    templated->model = json_object_get(templated->template_root, "object");
    if (json_object_get(templated->model, "template")) {
        return FAIL(error, "%s: a template cannot use another, which could make a cycle", path);
    }
    return json_is_object(templated->model) || FAIL(error, "%s: the template has no object", path);
}

// A template's gid counts from its own tileset, whatever the map's numbering is.
static bool read_tile(const ObjectContext *context, Templated *templated, TiledObject *object,
                      Error *error) {
    int64_t gid = 0;
    if (!node_integer(holder_of(templated, "gid"), "gid", 0, UINT32_MAX, &gid, error)) {
        return false;
    }
    templated->shows_tile = (gid & GID_MASK) != 0;
    const TilesetUse *use = tilesets_use_of(context->tilesets, (uint32_t)gid);
    TilesetUse templates_own;
    if (templated->shows_tile && holder_of(templated, "gid") != templated->own) {
        const char *path = templated->template_path.text;
        if (!tilesets_read_use(context->tilesets, context->documents,
                               json_object_get(templated->template_root, "tileset"), path,
                               &templates_own, error)) {
            return FAIL_AT(error, "%s", path);
        }
        use = &templates_own;
    }
    templated->tileset = use ? context->tilesets->all[use->tileset].node : NULL;
    object->tileset = use && templated->shows_tile ? &context->tilesets->all[use->tileset] : NULL;
    object->gid = (uint32_t)gid;
    object->tile_id = use ? (gid & GID_MASK) - use->first_gid : 0;
    object->tile = tilesets_tile(context->tilesets, use, (uint32_t)gid);
    return true;
}

// Where in its box a tile object's position is, as shares of its width and height.
static Point anchor_of(const Templated *templated) {
    static const char *const NAMES[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    int index = text_find(node_text(templated->tileset, "objectalignment"), NAMES, COUNT_OF(NAMES));
    int row = index / 3;
    return !templated->shows_tile ? (Point){0, 0}
           : index < 0            ? (Point){0, 1}
                                  : (Point){index % 3 / 2.0, row / 2.0};
}

// Old files leave a tile object's size out, or zero.
static bool read_size(const Templated *templated, const TileInfo *tile, const char *key,
                      const char *tile_key, const char *image_key, double *size, Error *error) {
    *size = 0;
    if (!node_number(holder_of(templated, key), key, size, error)) {
        return false;
    }
    const json_t *node = tile ? tile->node : NULL;
    return *size != 0 || (node_number(templated->tileset, tile_key, size, error) &&
                          node_number(node, image_key, size, error));
}

static bool read_box(const Templated *templated, TiledObject *object, Error *error) {
    Point size;
    if (!read_size(templated, object->tile, "width", "tilewidth", "imagewidth", &size.x, error) ||
        !read_size(templated, object->tile, "height", "tileheight", "imageheight", &size.y,
                   error)) {
        return false;
    }
    Point anchor = anchor_of(templated);
    Point shift = {0, 0};
    Point image = object->tileset ? tileset_image_size(object->tileset, object->tile) : shift;
    if (object->tileset && image.x > 0 && image.y > 0) { // the offset is stretched with the picture
        shift = (Point){object->tileset->offset.x * size.x / image.x,
                        object->tileset->offset.y * size.y / image.y};
    }
    object->shift = shift;
    for (int corner = 0; corner < 4; corner++) {
        *APPEND(object->figure.points, object->figure.count) =
            (Point){((corner == 1 || corner == 2) - anchor.x) * size.x + shift.x,
                    ((corner >= 2) - anchor.y) * size.y + shift.y};
    }
    return true;
}

// TMX has "x,y x,y"; JSON a list of {x, y}.
static bool read_points(const json_t *points, DrawnShape *figure, Error *error) {
    for (size_t i = 0; i < json_array_size(points); i++) {
        Point *point = APPEND(figure->points, figure->count);
        const json_t *item = json_array_get(points, i);
        if (!json_is_object(item) || !node_number(item, "x", &point->x, error) ||
            !node_number(item, "y", &point->y, error)) {
            return FAIL(error, "point %zu is not a pair of numbers", i + 1);
        }
    }
    for (const char *text = json_string_value(points); text && *text;) {
        Point *point = APPEND(figure->points, figure->count);
        if (!node_parse_number(text, &point->x, &text) || *text != ',' ||
            !node_parse_number(text + 1, &point->y, &text)) {
            return FAIL(error, "point %d is not a pair of numbers", figure->count);
        }
    }
    if (figure->count == 0) {
        *APPEND(figure->points, figure->count) = (Point){0, 0};
    }
    return true;
}

static const char *shape_key_of(const json_t *node) {
    static const char *const KEYS[] = {"polygon", "polyline", "ellipse", "point", "text"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const json_t *value = json_object_get(node, KEYS[i]);
        if (value && !json_is_false(value) && !json_is_null(value)) {
            return KEYS[i];
        }
    }
    return NULL;
}

static bool read_figure(const Templated *templated, TiledObject *object, Error *error) {
    const json_t *holder = shape_key_of(templated->own) ? templated->own : templated->model;
    const char *key = shape_key_of(holder) ? shape_key_of(holder) : "rectangle";
    DrawnShape *figure = &object->figure;
    bool closed = strcmp(key, "rectangle") == 0 || strcmp(key, "polygon") == 0;
    figure->form = closed ? FORM_POLYGON : strcmp(key, "ellipse") == 0 ? FORM_ELLIPSE : FORM_OPEN;
    bool has_box = strncmp(key, "po", 2) != 0; // all but polygon, polyline and point
    return has_box ? read_box(templated, object, error)
                   : read_points(json_object_get(holder, key), figure, error);
}

bool object_read(const ObjectContext *context, const json_t *node, TiledObject *object,
                 Error *error) {
    *object = (TiledObject){0};
    Templated templated = {.own = node};
    Point at = {0, 0};
    double rotation = 0;
    if (!read_template(context, &templated, error) ||
        !read_tile(context, &templated, object, error) || !read_figure(&templated, object, error) ||
        !node_number(node, "x", &at.x, error) || !node_number(node, "y", &at.y, error) ||
        !node_number(holder_of(&templated, "rotation"), "rotation", &rotation, error)) {
        return false;
    }
    figure_place(&object->figure, rotation,
                 (Point){at.x + context->offset.x, at.y + context->offset.y});
    figure_place(&(DrawnShape){.points = &object->shift, .count = 1}, rotation, (Point){0, 0});
    node_integer(node, "id", 0, INT32_MAX, &object->id, &(Error){0});
    const json_t *tile = object->tile ? object->tile->node : NULL;
    object->is_hidden = node_is_hidden(holder_of(&templated, "visible"));
    object->name = node_text(holder_of(&templated, "name"), "name");
    object->class_name = node_class(node_class(node)[0]              ? node
                                    : node_class(templated.model)[0] ? templated.model
                                                                     : tile);
    object->properties[0] = object->tile ? object->tile->properties : NULL;
    object->properties[1] = json_object_get(templated.model, "properties");
    object->properties[2] = json_object_get(node, "properties");
    return true;
}

bool object_read_shape(const json_t *node, DrawnShape *figure, Error *error) {
    TiledObject object = {0};
    Point at = {0, 0};
    double rotation = 0;
    bool ok = read_figure(&(Templated){.own = node}, &object, error) &&
              node_number(node, "x", &at.x, error) && node_number(node, "y", &at.y, error) &&
              node_number(node, "rotation", &rotation, error);
    *figure = object.figure;
    figure_place(figure, rotation, at);
    return ok;
}

void object_free(TiledObject *object) {
    free(object->figure.points);
}
