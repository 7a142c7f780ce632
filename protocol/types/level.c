#include "protocol/types/level.h"

#include "common/base/alloc.h"
#include "common/base/hash.h"
#include "common/base/text.h"
#include "protocol/types/goods.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define USUAL_SOLID_RADIUS 0.4f

bool level_check_size(int64_t width, int64_t height, float tile_size, Error *error) {
    if (width < 1 || height < 1) {
        return FAIL(error, "the map has no tiles");
    }
    if (width > MAX_MAP_TILES_A_SIDE || height > MAX_MAP_TILES_A_SIDE) {
        return FAIL(error, "the map is %" PRId64 "x%" PRId64 " tiles; the limit is %dx%d", width,
                    height, MAX_MAP_TILES_A_SIDE, MAX_MAP_TILES_A_SIDE);
    }
    if (!(tile_size >= MIN_TILE_SIZE && tile_size <= MAX_TILE_SIZE)) {
        return FAIL(error, "tile_size is %g; it must be from %g to %g", tile_size, MIN_TILE_SIZE,
                    MAX_TILE_SIZE);
    }
    if ((float)(width > height ? width : height) * tile_size > MAX_MAP_UNITS_A_SIDE) {
        return FAIL(error, "at tile_size %g the map is over the limit of %d units a side",
                    tile_size, MAX_MAP_UNITS_A_SIDE);
    }
    return true;
}

bool level_set_size(Level *level, int64_t width, int64_t height, float tile_size, Error *error) {
    if (!level_check_size(width, height, tile_size, error)) {
        return false;
    }
    level->width = (int)width;
    level->height = (int)height;
    level->tile_size = tile_size;
    free(level->tiles);
    level->tiles = ALLOC(uint8_t, width * height);
    return true;
}

void level_warn(Level *level, const char *format, ...) {
    if (level->warning_count++ < MAX_LEVEL_WARNINGS) {
        Error *warning = &level->warnings[level->warning_count - 1];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(warning->text, sizeof warning->text, format, arguments);
        va_end(arguments);
    }
}

void level_add_layer(Level *level, LayerName name) {
    name.text = alloc_text(name.text);
    *APPEND(level->layers, level->layer_count) = name;
}

void level_object_free(LevelObject *object) {
    for (int i = 0; i < object->property_count; i++) {
        free(object->properties[i].name);
        free(object->properties[i].value);
    }
    free(object->properties);
    FREE_ALL(object->outline.points, object->type, object->name, object->key);
}

void level_free(Level *level) {
    for (int i = 0; i < level->object_count; i++) {
        level_object_free(&level->objects[i]);
    }
    for (int i = 0; i < level->layer_count; i++) {
        free((void *)level->layers[i].text);
    }
    free(level->layers);
    free(level->objects);
    free(level->heights);
    free(level->tiles);
    *level = (Level){0};
}

// What is copied is within the limits already, so nothing here can fail.
LevelObject level_object_copy(const LevelObject *object) {
    LevelObject copy = {object->family,
                        alloc_text(object->type),
                        alloc_text(object->name),
                        object->at,
                        object->radius,
                        .key = object->key ? alloc_text(object->key) : NULL,
                        .is_gone = object->is_gone};
    Error never;
    level_object_shape(&copy, object->outline, &never);
    for (int i = 0; i < object->property_count; i++) {
        *APPEND(copy.properties, copy.property_count) = (Property){
            alloc_text(object->properties[i].name), alloc_text(object->properties[i].value)};
    }
    return copy;
}

Level level_copy_objects(const Level *level) {
    Level copy = *level;
    copy.tiles = NULL;
    copy.heights = NULL;
    copy.objects = NULL;
    copy.layers = NULL;
    copy.object_count = copy.layer_count = 0;
    for (int i = 0; i < level->layer_count; i++) {
        level_add_layer(&copy, level->layers[i]);
    }
    for (int i = 0; i < level->object_count; i++) {
        *APPEND(copy.objects, copy.object_count) = level_object_copy(&level->objects[i]);
    }
    return copy;
}

void level_object_move(LevelObject *object, Vec2 to) {
    for (int i = 0; i < object->outline.count; i++) {
        object->outline.points[i] = vec2_add(object->outline.points[i], vec2_sub(to, object->at));
    }
    object->at = to;
}

bool level_object_settle(LevelObject *object, Error *error) {
    const Family *family = family_row(object->family);
    if (!family->has_traits) {
        return true;
    }
    bool is_solid = level_object_switch(
        object, "solid", family->radius > 0 || level_object_switch(object, "cover", false));
    object->radius = !is_solid            ? 0
                     : object->radius > 0 ? object->radius
                     : family->radius > 0 ? family->radius
                                          : USUAL_SOLID_RADIUS;
    bool ok = !is_solid ||
              level_object_number(object, "radius", 0, MAX_OBJECT_RADIUS, &object->radius, error);
    object->radius = level_object_switch(object, "hidden", false) ? 0 : object->radius;
    return ok;
}

bool level_object_is_secret(const LevelObject *object) {
    const Family *family = family_row(object->family);
    return family->is_secret ||
           (family->has_traits &&
            (level_object_switch(object, "hidden", false) || level_object_text(object, "sight")));
}

int level_put_secrets_last(Level *level) {
    bool *is_secret = ALLOC(bool, level->object_count);
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        const char *name =
            family_row(object->family)->is_squad ? level_object_text(object, "route") : NULL;
        const LevelObject *route = name ? level_find_object(level, FAMILY_ROUTE, name) : NULL;
        is_secret[i] |= level_object_is_secret(object);
        if (route) {
            is_secret[route - level->objects] = true;
        }
    }
    LevelObject *secrets = ALLOC(LevelObject, level->object_count);
    int open = 0;
    for (int i = 0, hidden = 0; i < level->object_count; i++) {
        *(is_secret[i] ? &secrets[hidden++] : &level->objects[open++]) = level->objects[i];
    }
    for (int i = open; i < level->object_count; i++) {
        level->objects[i] = secrets[i - open];
    }
    FREE_ALL(is_secret, secrets);
    return open;
}

static bool check_label(const char *what, const char *label, Error *error) {
    if (strlen(label) > MAX_LABEL_BYTES) {
        return FAIL(error, "an object's %s is over the limit of %d bytes", what, MAX_LABEL_BYTES);
    }
    return text_is_plain(label, strlen(label)) ||
           FAIL(error, "the object %s '%s' has control characters or is not UTF-8", what, label);
}

bool level_object_make(LevelObject *object, const char *type, const char *name, Vec2 at,
                       Error *error) {
    if (!(fabsf(at.x) <= MAX_COORDINATE && fabsf(at.y) <= MAX_COORDINATE)) {
        return FAIL(error, "an object is at (%g, %g); the limit is %g units from the map's corner",
                    at.x, at.y, MAX_COORDINATE);
    }
    if (!check_label("type", type, error) || !check_label("name", name, error)) {
        return false;
    }
    FamilyId family = family_find(type);
    *object = (LevelObject){family, alloc_text(type), alloc_text(name), at,
                            .radius = family_row(family)->radius};
    for (char *letter = object->type; *letter; letter++) {
        *letter = (char)(*letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    }
    return true;
}

LevelObject *level_add_object(Level *level, const char *type, const char *name, Vec2 at,
                              Error *error) {
    LevelObject object;
    bool ok = (level->object_count < MAX_MAP_OBJECTS ||
               FAIL(error, "the map has more than the limit of %d objects", MAX_MAP_OBJECTS)) &&
              level_object_make(&object, type, name, at, error);
    if (ok) {
        *APPEND(level->objects, level->object_count) = object;
    }
    return ok ? &level->objects[level->object_count - 1] : NULL;
}

const LevelObject *level_find_object(const Level *level, FamilyId family, const char *name) {
    for (int i = 0; i < level->object_count; i++) {
        const LevelObject *object = &level->objects[i];
        const char *label = object->family == family && name[0] == '#'
                                ? level_object_get(object, LABEL_PROPERTY)
                                : NULL;
        if (object->family == family &&
            (text_equal_folded(object->name, name) || (label && strcmp(label, name) == 0))) {
            return &level->objects[i];
        }
    }
    return NULL;
}

bool level_object_shape(LevelObject *object, Outline outline, Error *error) {
    if (outline.count > MAX_SHAPE_POINTS) {
        return FAIL(error, "an object has over the limit of %d points", MAX_SHAPE_POINTS);
    }
    if (outline.corners > 0 && (outline.corners < 3 || outline.count % outline.corners != 0)) {
        return FAIL(error, "a polygon lacks corners");
    }
    free(object->outline.points);
    object->outline =
        (Outline){outline.count ? ALLOC(Vec2, outline.count) : NULL, 0, outline.corners};
    for (int i = 0; i < outline.count; i++) {
        Vec2 point = outline.points[i];
        if (!(fabsf(point.x) <= MAX_COORDINATE && fabsf(point.y) <= MAX_COORDINATE)) {
            return FAIL(error, "an object reaches past the limit of %g units from the map's corner",
                        MAX_COORDINATE);
        }
        object->outline.points[object->outline.count++] = point;
    }
    return true;
}

bool level_object_size(LevelObject *object, Vec2 size, Error *error) {
    Vec2 low = vec2_along(object->at, size, -0.5f);
    Vec2 high = vec2_add(low, size);
    Vec2 corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    return level_object_shape(object, (Outline){corners, 4, 4}, error);
}

// A ray to the right from a point inside crosses an odd number of edges.
static bool polygon_holds(const Vec2 *corners, int count, Vec2 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        Vec2 a = corners[i];
        Vec2 b = corners[(i + 1) % count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
    }
    return inside;
}

bool outline_holds(const Outline *outline, Vec2 point) {
    for (int first = 0; outline->corners > 0 && first < outline->count; first += outline->corners) {
        if (polygon_holds(outline->points + first, outline->corners, point)) {
            return true;
        }
    }
    return false;
}

void outline_bounds(const Outline *outline, Vec2 *low, Vec2 *high) {
    *low = *high = outline->count > 0 ? outline->points[0] : vec2(0, 0);
    for (int i = 1; i < outline->count; i++) {
        Vec2 point = outline->points[i];
        *low = vec2(float_min(low->x, point.x), float_min(low->y, point.y));
        *high = vec2(float_max(high->x, point.x), float_max(high->y, point.y));
    }
}

static Property *find_property(const LevelObject *object, const char *name) {
    for (int i = 0; i < object->property_count; i++) {
        if (text_equal_folded(object->properties[i].name, name)) {
            return &object->properties[i];
        }
    }
    return NULL;
}

bool level_object_set(LevelObject *object, const char *name, const char *value, Error *error) {
    Property *property = find_property(object, name);
    if (!property && object->property_count == MAX_OBJECT_PROPERTIES) {
        return FAIL(error, "an object has over the limit of %d properties", MAX_OBJECT_PROPERTIES);
    }
    if (!property) {
        property = APPEND(object->properties, object->property_count);
        property->name = alloc_text(name);
    }
    free(property->value);
    property->value = alloc_text(value);
    return true;
}

const char *level_object_get(const LevelObject *object, const char *name) {
    const Property *property = find_property(object, name);
    return property ? property->value : NULL;
}

const char *level_object_text(const LevelObject *object, const char *name) {
    const char *value = level_object_get(object, name);
    return value && text_trim(text_bytes(value)).size > 0 ? value : NULL;
}

bool level_object_switch(const LevelObject *object, const char *name, bool usual) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    const char *value = level_object_get(object, name);
    int word = value ? text_find(value, WORDS, COUNT_OF(WORDS)) : -1;
    return word < 0 ? usual : word % 2;
}

bool level_object_check_switches(const LevelObject *object, const char *const *names,
                                 Error *error) {
    for (; *names; names++) {
        if (level_object_text(object, *names) && level_object_switch(object, *names, false) !=
                                                     level_object_switch(object, *names, true)) {
            return FAIL(error, "its '%s' must be true or false", *names);
        }
    }
    return true;
}

bool level_object_number(const LevelObject *object, const char *name, float least, float most,
                         float *value, Error *error) {
    const char *text = level_object_text(object, name);
    char *end = NULL;
    double number = text ? strtod(text, &end) : *value;
    if (text && (end == text || text_trim(text_bytes(end)).size > 0 ||
                 !(number >= least * (1 - 1e-7) && number <= most))) {
        return FAIL(error, "the property %s is '%.40s'; it must be a number from %g to %g", name,
                    text, least, most);
    }
    *value = (float)number;
    return true;
}

static void cover_tiles(float low, float high, float tile_size, int tiles, int *first, int *last) {
    *first = ceil_to_int(low / tile_size - 0.51f);
    *last = ceil_to_int(high / tile_size - 0.51f) - 1;
    if (*last < *first) {
        *first = *last = floor_to_int((low + high) / 2 / tile_size);
    }
    *first = int_max(*first, 0);
    *last = int_min(*last, tiles - 1);
}

TileBox level_door_tiles(const Level *level, const LevelObject *door) {
    Vec2 low = vec2((float)floor_to_int(door->at.x), (float)floor_to_int(door->at.y));
    Vec2 high = vec2_add(low, vec2(1, 1));
    if (door->outline.count > 1) {
        outline_bounds(&door->outline, &low, &high);
    }
    Vec2 most = vec2(MAX_DOOR_SIDE / 2, MAX_DOOR_SIDE / 2);
    Box box = box_clip((Box){low, high}, (Box){vec2_sub(door->at, most), vec2_add(door->at, most)});
    TileBox tiles;
    cover_tiles(box.low.x, box.high.x, level->tile_size, level->width, &tiles.left, &tiles.right);
    cover_tiles(box.low.y, box.high.y, level->tile_size, level->height, &tiles.top, &tiles.bottom);
    return tiles;
}

Use level_object_use(const LevelObject *object) {
    const Family *family = family_row(object->family);
    float seconds = 0;
    float light = 0;
    if (family->use || !family->has_traits) {
        return family->use;
    }
    level_object_number(object, "use_time", 0, INFINITY, &seconds, &(Error){0});
    level_object_number(object, "light", 0, INFINITY, &light, &(Error){0});
    bool is_usual = seconds > 0 || light > 0 || level_object_text(object, "switches");
    return level_object_switch(object, "usable", is_usual) ? USE_BY_AIMING : USE_NONE;
}

const char *const BROKEN_BY_NAMES[BROKEN_BY_COUNT] = {"blast", "charge", "hand"};

BrokenBy level_object_broken_by(const LevelObject *object) {
    const char *by = level_object_text(object, "by");
    return by ? (BrokenBy)int_max(text_find(by, BROKEN_BY_NAMES, BROKEN_BY_COUNT), 0)
              : BROKEN_BY_BLAST;
}

bool level_add_breakable(Level *level, TileBox tiles, BrokenBy by, bool is_spare, Error *error) {
    int most = int_max(1, (int)(MAX_DOOR_SIDE / level->tile_size) - 1);
    TileBox piece = {tiles.left, tiles.top, int_min(tiles.right, tiles.left + most - 1),
                     int_min(tiles.bottom, tiles.top + most - 1)};
    bool ok = true;
    while (ok && piece.left <= piece.right && piece.top <= piece.bottom) {
        Box box = box_of_tiles(piece, level->tile_size);
        LevelObject *object = level_add_object(level, "breakable", "", box_centre(box), error);
        ok = object && level_object_size(object, vec2_sub(box.high, box.low), error) &&
             level_object_set(object, "by", BROKEN_BY_NAMES[by], error) &&
             (!is_spare || level_object_set(object, "spare", "true", error));
        piece = piece.right < tiles.right
                    ? (TileBox){piece.right + 1, piece.top,
                                int_min(tiles.right, piece.right + most), piece.bottom}
                    : (TileBox){tiles.left, piece.bottom + 1,
                                int_min(tiles.right, tiles.left + most - 1),
                                int_min(tiles.bottom, piece.bottom + most)};
    }
    return ok;
}

ShownValue level_object_shown_value(const LevelObject *object) {
    ShownValue shown;
    const char *value = level_object_text(object, level_object_shown_property(object));
    TEXT_COPY(shown.text, value ? value : "");
    if (!value && object->family == FAMILY_PICKUP) {
        const char *loot = level_object_text(object, "loot");
        Bytes goods = text_bytes(loot ? loot : USUAL_MONEY);
        Bytes stock = {0};
        Bytes item = goods;
        text_next_field(&goods, ',', &stock);
        text_next_field(&stock, ':', &item);
        snprintf(shown.text, sizeof shown.text, "%.*s", (int)item.size, item.data);
    }
    text_make_plain(shown.text);
    return shown;
}

bool level_object_acts(const LevelObject *object) {
    static const char *const TRAITS[] = {"sight",  "hp",       "solid",  "cover",
                                         "usable", "use_time", "weapon", "light"};
    bool does = false;
    for (int i = 0; family_row(object->family)->has_traits && i < COUNT_OF(TRAITS); i++) {
        does |= level_object_text(object, TRAITS[i]) != NULL;
    }
    return does;
}

uint64_t level_digest(const Level *level) {
    uint64_t hash = hash_float(hash_int(HASH_START, level->width), level->tile_size);
    for (int i = 0; i < level->width * level->height; i++) {
        hash = hash_float(hash + level->tiles[i], level->heights ? level->heights[i] : 0);
    }
    for (const LevelObject *object = level->objects;
         object != END_OF(level->objects, level->object_count); object++) {
        hash = hash_vec2(hash_text(hash_text(hash, object->type), object->name), object->at);
        for (int i = 0; i < object->property_count; i++) {
            hash =
                hash_text(hash_text(hash, object->properties[i].name), object->properties[i].value);
        }
        for (int i = 0; i < object->outline.count; i++) {
            hash = hash_vec2(hash, object->outline.points[i]);
        }
    }
    return hash;
}

bool level_object_is_consumed(const LevelObject *object) {
    return family_row(object->family)->is_consumed ||
           (object->family == FAMILY_TRIGGER && level_object_switch(object, "once", false)) ||
           (object->family == FAMILY_NPC && level_object_switch(object, "leaves", false) &&
            !level_object_text(object, "dialogue"));
}

// The hair's breadth keeps an object that is exactly on a cell's edge in the same cell, however the
// origin makes it round.
static int64_t editor_cell(const Level *level, float coordinate, int origin) {
    double exact =
        (double)coordinate + (double)origin * level->tile_size + (level->tile_size == 1 ? 0 : 1e-3);
    return (int64_t)exact - ((double)(int64_t)exact > exact);
}

ObjectKey level_object_key(const Level *level, const LevelObject *object) {
    ObjectKey key;
    if (object->key) {
        TEXT_COPY(key.text, object->key);
        return key;
    }
    snprintf(key.text, sizeof key.text, "%s/%s@%" PRId64 ",%" PRId64, level->name, object->type,
             editor_cell(level, object->at.x, level->origin_column),
             editor_cell(level, object->at.y, level->origin_row));
    return key;
}
