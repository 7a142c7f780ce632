// A map as data: its tiles and the objects placed on it. Every file format is read into this.
#pragma once

#include "common/base/box.h"
#include "common/base/error.h"
#include "common/base/vec2.h"
#include "protocol/types/art_list.h"
#include "protocol/types/family.h"
#include "protocol/types/limits.h"

#define STYLE_PROPERTY "style" // which of the client's own pictures a room or a sign has

// Properties that a map's reader adds, and no author would.
#define LABEL_PROPERTY "#label"     // another name, for an object that is referred to by its id
#define OLD_KEY_PROPERTY "#old_key" // what release 0.1 called it

#define RECIPE_PROPERTY "#recipe" // on a generated map's first object: the file that it came from

typedef struct Property {
    char *name, *value;
} Property;

// How an object was drawn: a line through its points, or polygons of so many corners each.
typedef struct Outline {
    Vec2 *points;
    int count;   // zero for an object that is only a point
    int corners; // zero for a line
} Outline;

typedef struct LevelObject {
    FamilyId family;
    char *type;   // in lower case
    char *name;   // may be empty
    Vec2 at;      // its centre
    float radius; // of its body if it stands in the way, otherwise zero
    Property *properties;
    int property_count;
    Outline outline; // kept only for the families that have a shape
    char *key;       // NULL while it goes by its type and its place
    bool is_gone;    // so it has no family, and its number may be used again
} LevelObject;

enum {
    MAX_LEVEL_WARNINGS = 8
};

// Owns everything that it points to. Zeroed is empty; release with level_free.
typedef struct Level {
    char name[MAX_LABEL_BYTES + 1];
    int width, height; // in tiles
    float tile_size;
    int origin_column, origin_row; // what the editor calls the top left tile
    uint8_t *tiles;                // a Tile each, row by row
    float *heights;                // likewise; NULL if the ground is level
    Vec2 start;                    // with no spawn; zero for the middle of the largest free region
    LevelObject *objects;
    int object_count;
    LayerName *layers; // of its file, for a script to be held to; players are not sent these
    int layer_count;

    // How its file was read, for the author
    char wall_rule[48]; // empty for a format that says outright what is wall
    int ground_shapes;  // objects that became walls, low tiles or stairs, and are not in `objects`
    int warning_count;  // of which only the first few are kept
    Error warnings[MAX_LEVEL_WARNINGS];
} Level;

#define MAX_OBJECT_RADIUS 4.0f

// Both check a size against the limits. The second also allocates the tiles, all empty.
bool level_check_size(int64_t width, int64_t height, float tile_size, Error *error);
bool level_set_size(Level *level, int64_t width, int64_t height, float tile_size, Error *error);
void level_free(Level *level);
// A copy with everything but the ground: no tiles and no heights.
Level level_copy_objects(const Level *level);
// Moves to the end what players must not be sent: secret objects, and patrols' routes. Returns
// how many objects come before those. The rest keep their order.
int level_put_secrets_last(Level *level);
void level_add_layer(Level *level, LayerName name); // copies it
void level_warn(Level *level, const char *format, ...) PRINTF_LIKE(2);

// NULL if it breaks a limit. The pointer is good until the next object is added.
LevelObject *level_add_object(Level *level, const char *type, const char *name, Vec2 at,
                              Error *error);
// One that is on no level yet.
bool level_object_make(LevelObject *object, const char *type, const char *name, Vec2 at,
                       Error *error);
void level_object_free(LevelObject *object);
LevelObject level_object_copy(const LevelObject *object);
void level_object_move(LevelObject *object, Vec2 to); // with its outline
// Works its radius out from its properties.
bool level_object_settle(LevelObject *object, Error *error);
// Whether players know nothing of it until they see it.
bool level_object_is_secret(const LevelObject *object);
// The first of that family with that name, ignoring case; or NULL.
const LevelObject *level_find_object(const Level *level, FamilyId family, const char *name);

// Copies the points, which must be within the limits.
bool level_object_shape(LevelObject *object, Outline outline, Error *error);
bool level_object_size(LevelObject *object, Vec2 size, Error *error); // a rectangle round it

// Whether the point is in one of its polygons.
bool outline_holds(const Outline *outline, Vec2 point);
void outline_bounds(const Outline *outline, Vec2 *low, Vec2 *high);

// Setting a property again replaces it. Reading one that is not set gives NULL.
bool level_object_set(LevelObject *object, const char *name, const char *value, Error *error);
const char *level_object_get(const LevelObject *object, const char *name);

// The same, but one that is blank counts as not set, as an editor's empty field does.
const char *level_object_text(const LevelObject *object, const char *name);

// Reads true, yes, on or 1, and their opposites. Anything else gives `usual`.
bool level_object_switch(const LevelObject *object, const char *name, bool usual);

// Whether each that is set is one of those words. The names end with NULL.
bool level_object_check_switches(const LevelObject *object, const char *const *names, Error *error);
// Leaves `value` as it is if the property is not set, or is no number in that range.
bool level_object_number(const LevelObject *object, const char *name, float least, float most,
                         float *value, Error *error);

// The tiles that a door fills: those whose centres it covers, or else the one that it stands on.
// With no size, it covers its cell.
TileBox level_door_tiles(const Level *level, const LevelObject *door);

// Whether a chest or a trigger is used up by use.
bool level_object_is_consumed(const LevelObject *object);
bool level_object_acts(const LevelObject *object); // by its properties, whatever its type
Use level_object_use(const LevelObject *object);   // by its type, or else by its properties

// The one property of it that players are told.
static inline const char *level_object_shown_property(const LevelObject *object) {
    return object->family == FAMILY_DOOR        ? "needs"
           : object->family == FAMILY_BREAKABLE ? "by"
                                                : STYLE_PROPERTY;
}

// The least that breaks a `breakable`. A charge breaks any, and a blast a window too.
typedef enum BrokenBy {
    BROKEN_BY_BLAST,
    BROKEN_BY_CHARGE, // a weak wall
    BROKEN_BY_HAND,   // a window
    BROKEN_BY_COUNT,
} BrokenBy;

extern const char *const BROKEN_BY_NAMES[BROKEN_BY_COUNT];

BrokenBy level_object_broken_by(const LevelObject *object);

// Adds one over those tiles, in as many pieces as it takes. False if that breaks a limit.
bool level_add_breakable(Level *level, TileBox tiles, BrokenBy by, bool is_spare, Error *error);

// Whether a `dark` covers the point, whatever lamps there may be.
static inline bool level_object_darkens(const LevelObject *dark, Vec2 at) {
    return dark->outline.corners == 0 || outline_holds(&dark->outline, at);
}

// Its value, or empty. A pickup with no style looks like the first thing in its loot.
typedef struct ShownValue {
    char text[MAX_LABEL_BYTES + 1];
} ShownValue;
ShownValue level_object_shown_value(const LevelObject *object);

// Saves keep this, to tell whether the map's file has changed.
uint64_t level_digest(const Level *level);

// "<map>/<type>@<column>,<row>": what the world knows an object by.
typedef struct ObjectKey {
    char text[2 * MAX_LABEL_BYTES + 32];
} ObjectKey;
ObjectKey level_object_key(const Level *level, const LevelObject *object);
