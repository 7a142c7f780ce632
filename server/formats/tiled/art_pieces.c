#include "server/formats/tiled/art_pieces.h"

#include <math.h>

#include "common/base/text.h"
#include "server/formats/tiled/art_tiles.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/objects.h"
#include "server/formats/tiled/parse.h"

#define SAME_PLACE 0.01f // units

typedef struct Placed {
    ArtPiece piece;
    double y; // as the editor has it
    double opacity;
    int order;
} Placed;

typedef struct Collecting {
    ArtReading *reading;
    ObjectContext context;
    Placed *all;
    int count;
} Collecting;

static FamilyId family_of(const TiledObject *object) {
    char *class_name = text_trimmed_copy(object->class_name);
    char *name = text_trimmed_copy(object->name);
    FamilyId family = family_find(class_name[0] ? class_name : name);
    FREE_ALL(class_name, name);
    return family;
}

static Vec2 between(Point from, Point to) {
    return vec2((float)(to.x - from.x), (float)(to.y - from.y));
}

// The level has its objects in the file's order, less some, so each search starts at the last.
static uint32_t find_in_level(ArtReading *reading, const TiledObject *object, FamilyId family) {
    const Level *level = reading->level;
    Vec2 pixels = between(reading->origin, figure_centre(&object->figure));
    Vec2 scale = reading->list->pixels_per_unit;
    for (int i = reading->next_object; family && i < level->object_count; i++) {
        if (level->objects[i].family == family &&
            vec2_within(level->objects[i].at, vec2(pixels.x / scale.x, pixels.y / scale.y),
                        SAME_PLACE)) {
            reading->next_object = i + 1;
            return (uint32_t)i + 1;
        }
    }
    return 0;
}

static bool take_object(Collecting *collecting, const TiledObject *object, double y,
                        double opacity) {
    ArtReading *reading = collecting->reading;
    if (!object->tileset || object->is_hidden || object->figure.count != 4) {
        return true;
    }
    FamilyId family = family_of(object);
    bool is_secret = family == FAMILY_HOSTILE || family == FAMILY_ROUTE;
    Found found = {0};
    if (!(is_secret && reading->is_for_players) &&
        !art_tiles_find(reading, object->tileset, object->tile_id, &found)) {
        return false;
    }
    if (found.cell) {
        const Point *corners = object->figure.points;
        Placed placed = {{found.cell | (object->gid & CELL_FLIPS),
                          between(reading->origin, corners[0]), between(corners[0], corners[1]),
                          between(corners[0], corners[3]), find_in_level(reading, object, family)},
                         y,
                         fmin(fmax(opacity, 0), 1),
                         collecting->count};
        *APPEND(collecting->all, collecting->count) = placed;
    }
    return true;
}

static bool visit_object(void *context, const json_t *node, Error *error) {
    Collecting *collecting = context;
    TiledObject object;
    double y = 0;
    double opacity = 1;
    bool ok = object_read(&collecting->context, node, &object, error) &&
              node_number(node, "y", &y, error) && node_number(node, "opacity", &opacity, error) &&
              take_object(collecting, &object, y, opacity);
    object_free(&object);
    return ok;
}

static int top_down(const void *a, const void *b) {
    const Placed *first = a;
    const Placed *second = b;
    return first->y < second->y ? -1 : first->y > second->y ? 1 : first->order - second->order;
}

bool art_pieces_add(ArtReading *reading, const TileSheet *sheet) {
    Collecting collecting = {reading, .context = {&reading->documents, &reading->tilesets,
                                                  reading->path, sheet->offset}};
    bool ok = parse_each_object(&reading->documents, sheet->node, visit_object, &collecting,
                                reading->error);
    if (ok && collecting.count > 0 && strcmp(node_text(sheet->node, "draworder"), "index") != 0) {
        qsort(collecting.all, (size_t)collecting.count, sizeof(Placed), top_down);
    }
    for (int i = 0; ok && i < collecting.count; i++) {
        const Placed *placed = &collecting.all[i];
        if (i == 0 || placed->opacity != placed[-1].opacity) { // only a layer has one
            TileSheet faded = *sheet;
            faded.tint[3] *= placed->opacity;
            ArtLayer layer = sheet_layer(reading, &faded);
            layer.corner = vec2(0, 0); // each piece has its own
            ok = art_list_add_layer(reading->list, layer, reading->error);
        }
        ok = ok && art_list_add_piece(reading->list, placed->piece, reading->error);
    }
    free(collecting.all);
    return ok;
}
