// Objects, doors and the ground.

#include "server/script/api/call.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "server/script/api/properties.h"

static json_t *given_if(bool is_given, json_int_t number) {
    return is_given ? json_integer(number) : NULL;
}

static json_t *describe(const Call *call, int index) {
    static const char *const STATES[OBJECT_STATE_COUNT] = {"ready", "used", "locked", "open"};
    const Level *level = sim_level(call->sim);
    const LevelObject *object = &level->objects[index];
    json_t *properties = json_object();
    for (int i = 0; i < object->property_count; i++) {
        if (object->properties[i].name[0] != LABEL_PROPERTY[0]) {
            json_object_set_new(properties, object->properties[i].name,
                                json_string(object->properties[i].value));
        }
    }
    call_spend(call, 200 + 50 * object->property_count);
    Vec2 low = {0};
    Vec2 high = {1, 1};
    if (object->outline.corners > 0) {
        outline_bounds(&object->outline, &low, &high);
    }
    ObjectView view = sim_object_truth(call->sim, index);
    return json_pack(
        "{si so* so* so* so* so ss ss ss so ss so}", "id", (int)view.id, "hp",
        given_if(view.full_hp, view.hp), "max_hp", given_if(view.full_hp, view.full_hp), "team",
        given_if(view.team >= 0, view.team), "carrier", given_if(view.carrier, view.carrier),
        "size", json_from_point(vec2_sub(high, low)), "name", object->name, "type", object->type,
        "key", level_object_key(level, object).text, "at", json_from_point(object->at), "state",
        STATES[sim_object_state(call->sim, index)], "properties", properties);
}

// The next that the argument means, from `*index` on: by its id, or all of that name.
static bool next_meant(const Call *call, const char *key, int *index) {
    const json_t *handle = json_object_get(call->args, key);
    if (json_is_string(handle)) {
        return call_find_object(call, json_string_value(handle), index);
    }
    int found = sim_find_object(call->sim, (EntityId)json_integer_value(handle));
    bool is_next = found >= *index;
    *index = found;
    return is_next;
}

static bool check_handle(const Call *call) {
    const json_t *handle = json_object_get(call->args, "object");
    return json_is_string(handle) || json_is_integer(handle) ||
           FAIL(call->error, "expected an object's id or its name");
}

// That one has gone is no error, but a name that none ever had is.
static bool need_handle(const Call *call) {
    const char *name = json_string_value(json_object_get(call->args, "object"));
    const Level *level = sim_level(call->sim);
    bool is_known = !name;
    for (int i = 0; !is_known && i < level->object_count; i++) {
        is_known = text_equal_folded(level->objects[i].name, name);
    }
    return check_handle(call) && (is_known || call_need_object(call, name, &(int){0}));
}

static bool find_object(Call *call) {
    int index = 0;
    bool ok = check_handle(call);
    call->result = ok && next_meant(call, "object", &index) ? describe(call, index) : NULL;
    return ok;
}

static bool list_objects(Call *call) {
    const Level *level = sim_level(call->sim);
    const char *type = NULL;
    bool ok = json_read_text(call->args, "type", &type, call->error);
    call->result = json_array();
    call_spend(call, 2 * level->object_count);
    for (int i = 0; ok && i < level->object_count && call->script->budget.steps_left >= 0; i++) {
        if (!level->objects[i].is_gone &&
            (!type || text_equal_folded(level->objects[i].type, type))) {
            json_array_append_new(call->result, describe(call, i));
        }
    }
    return ok;
}

typedef enum DoorChange {
    CHANGE_OPEN,
    CHANGE_SHUT,
    CHANGE_LOCK,
    CHANGE_UNLOCK,
} DoorChange;

// To all of that name, such as the two leaves of one doorway.
static bool swing_or_lock(Call *call, DoorChange what) {
    if (!need_handle(call)) {
        return false;
    }
    bool swings = what <= CHANGE_SHUT;
    bool all_did = true;
    int changed = 0;
    const char *name = NULL;
    for (int index = 0; next_meant(call, "object", &index); index++) {
        name = sim_level(call->sim)->objects[index].name;
        FamilyId family = sim_level(call->sim)->objects[index].family;
        if (swings && family == FAMILY_DOOR) {
            all_did &= sim_object_state(call->sim, index) == OBJECT_USED
                           ? what == CHANGE_OPEN
                           : sim_set_door(call->sim, index,
                                          what == CHANGE_OPEN ? OBJECT_OPEN : OBJECT_READY);
            changed++;
        } else if (!swings && level_object_use(&sim_level(call->sim)->objects[index]) != USE_NONE) {
            sim_bar_object(call->sim, index, what == CHANGE_LOCK);
            changed++;
        }
    }
    call_spend(call, 1000 * changed);
    call->result = what == CHANGE_SHUT ? json_boolean(all_did) : NULL;
    return changed > 0 || !name ||
           FAIL(call->error, "'%.60s' is %s", name,
                swings ? "not a door" : "nothing that can be locked");
}

static bool open_door(Call *call) {
    return swing_or_lock(call, CHANGE_OPEN);
}

static bool shut_door(Call *call) {
    return swing_or_lock(call, CHANGE_SHUT);
}

static bool lock(Call *call) {
    return swing_or_lock(call, CHANGE_LOCK);
}

static bool unlock(Call *call) {
    return swing_or_lock(call, CHANGE_UNLOCK);
}

// A door cannot be patched into the ground, so all of that is worked out again.
static void spend_on_ground(const Call *call, const LevelObject *object) {
    const Tilemap *map = sim_map(call->sim);
    call_spend(call, object->family == FAMILY_DOOR
                         ? int_min(map->width * map->height * 10, STEPS_A_FUNCTION / 4)
                     : object->radius > 0 ? 2000
                                          : 0);
}

static bool hand_over_and_mend(const Call *call, const json_t *desc, int index) {
    const json_t *carrier = json_object_get(desc, "carrier");
    bool is_put_down = json_object_get(desc, "at") && sim_object_truth(call->sim, index).carrier;
    if (json_object_get(desc, "hp")) {
        sim_mend_object(call->sim, index);
    }
    return !(carrier || is_put_down) ||
           sim_carry_object(call->sim, index, (EntityId)json_integer_value(carrier), call->error);
}

static bool create(Call *call) {
    const json_t *desc = json_object_get(call->args, "desc");
    LevelObject object;
    if (!properties_make(call, desc, &object)) {
        return false;
    }
    int index = sim_make_object(call->sim, object, call->error);
    if (index < 0) {
        return false;
    }
    spend_on_ground(call, &sim_level(call->sim)->objects[index]);
    call->result = json_integer(sim_object_truth(call->sim, index).id);
    return family_row(object.family)->is_squad
               ? sim_muster_object(call->sim, index) ||
                     FAIL(call->error, "the map has its limit of %d squads from scripts",
                          MAX_LEVIES)
               : hand_over_and_mend(call, desc, index);
}

static bool change(Call *call) {
    const json_t *changes = json_object_get(call->args, "changes");
    bool ok = need_handle(call);
    call->result = json_false();
    for (int index = 0; ok && next_meant(call, "object", &index); index++) {
        LevelObject object;
        ok = properties_change(call, changes, &sim_level(call->sim)->objects[index], &object) &&
             sim_change_object(call->sim, index, object, call->error) &&
             hand_over_and_mend(call, changes, index);
        spend_on_ground(call, &sim_level(call->sim)->objects[index]);
        call->result = json_true();
    }
    return ok;
}

static bool destroy(Call *call) {
    bool ok = need_handle(call);
    call->result = json_false();
    for (int index = 0; ok && next_meant(call, "object", &index); index++) {
        spend_on_ground(call, &sim_level(call->sim)->objects[index]);
        ok = sim_destroy_object(call->sim, index, call->error);
        call->result = json_true();
    }
    return ok;
}

static bool set_tile(Call *call) {
    const char *word = "";
    Tile tile = TILE_EMPTY;
    Vec2 at = {0};
    if (!json_read_text(call->args, "tile", &word, call->error) ||
        !tile_read(word, &tile, call->error) || !call_read_place(call, call->args, "where", &at)) {
        return false;
    }
    const Tilemap *map = sim_map(call->sim);
    if (json_is_array(json_object_get(call->args, "where"))) {
        return sim_set_tile(call->sim, tilemap_index(map, at.x), tilemap_index(map, at.y), tile,
                            call->error);
    }
    bool ok = true;
    for (int index = 0; ok && next_meant(call, "where", &index); index++) {
        int before = sim_changed_tile_count(call->sim);
        ok = sim_set_tiles_under(call->sim, &sim_level(call->sim)->objects[index], tile,
                                 call->error);
        call_spend(call, 2000 + 10 * (sim_changed_tile_count(call->sim) - before));
    }
    return ok;
}

// Players are sent a hidden one only if the script spells its name out.
static bool need_layer(const Call *call, const char *name) {
    const Level *level = sim_level(call->sim);
    Guess guess = {.typed = name};
    call_spend(call, 10 * level->layer_count);
    for (int i = 0; i < level->layer_count; i++) {
        if (text_equal_folded(level->layers[i].text, name)) {
            return level->layers[i].is_shown ||
                   atlas_script_quotes(call->world->desc.atlas, call->script->map, name) ||
                   FAIL(call->error,
                        "the layer '%.60s' is hidden, so the script must have its whole name in "
                        "quotes",
                        name);
        }
    }
    for (int i = 0; i < level->layer_count; i++) {
        guess_consider(&guess, level->layers[i].text);
    }
    return FAIL(call->error, "the map has no layer '%.60s'%s", name, guess_hint(&guess).text);
}

static bool show_layer(Call *call) {
    const char *name = "";
    bool is_shown = true;
    return json_read_text(call->args, "name", &name, call->error) &&
           json_read_bool(call->args, "shown", &is_shown, call->error) && need_layer(call, name) &&
           (sim_show_layer(call->sim, name, is_shown) ||
            FAIL(call->error, "a script can show or hide at most %d layers", MAX_ART_LAYERS));
}

static const ApiRow ROWS[] = {
    {"create", "desc:NewObject", "integer",
     "Adds an object of any type but `target`, and gives its id.", create, 100},
    {"change", "object:Handle changes:table", "boolean",
     "Changes its `at`, `size`, `carrier` or properties. An `hp` mends it too, and `\"\"` takes a "
     "property away. False if it has gone.",
     change, 100},
    {"destroy", "object:Handle", "boolean",
     "Takes it off the map, with no event. False if it had gone.", destroy, 100},
    {"object", "object:Handle", "Object?",
     "The object of that id, or the first of that name; or nil.", .handle = find_object},
    {"objects", "type?:string", "Object[]",
     "All the map's objects, or those of one type, which may be of your own making.",
     .handle = list_objects},
    {"open", "object:Handle", NULL, "Opens the doors of that name, even if they are locked.",
     .handle = open_door},
    {"shut", "object:Handle", "boolean",
     "Shuts them. False if someone is in the way, or one has been blown.", .handle = shut_door},
    {"lock", "object:Handle", NULL,
     "Locks the doors, chests, portals or other objects of that name. An open door stays open "
     "until it is shut.",
     .handle = lock},
    {"unlock", "object:Handle", NULL, "Undoes that. What the object itself requires still counts.",
     .handle = unlock},
    {"set_tile", "where:Place tile:string", NULL,
     "Makes the tile at that point, or all those under that object, `floor`, `wall` or `low`. "
     "Whoever is in the way is moved aside.",
     set_tile, 1000},
    {"show_layer", "name:string shown?:boolean", NULL,
     "Shows a layer of the map's picture or, with false, hides it. The ground stays as it is.",
     .handle = show_layer},
    {0},
};

const ApiSection API_OBJECTS = {"Objects, doors and ground", ROWS};
