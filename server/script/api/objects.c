// Doors and other objects.
#include "server/script/api/call.h"

#include "common/base/text.h"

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
    return json_pack("{so ss ss ss so ss so}", "size", json_from_point(vec2_sub(high, low)), "name",
                     object->name, "type", object->type, "key",
                     level_object_key(level, object).text, "at", json_from_point(object->at),
                     "state", STATES[sim_object_state(call->sim, index)], "properties", properties);
}

static bool find_object(Call *call) {
    const char *name = "";
    int index = 0;
    bool ok = json_read_text(call->args, "name", &name, call->error);
    call->result = ok && call_find_object(call, name, &index) ? describe(call, index) : NULL;
    return ok;
}

static bool list_objects(Call *call) {
    const Level *level = sim_level(call->sim);
    const char *type = NULL;
    bool ok = json_read_text(call->args, "type", &type, call->error);
    call->result = json_array();
    call_spend(call, 2 * level->object_count);
    for (int i = 0; ok && i < level->object_count && call->script->budget.steps_left >= 0; i++) {
        if (!type || text_equal_folded(level->objects[i].type, type)) {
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
static bool change(Call *call, DoorChange what) {
    const char *name = "";
    int index = 0;
    if (!json_read_text(call->args, "name", &name, call->error) ||
        !call_need_object(call, name, &index)) {
        return false;
    }
    bool swings = what <= CHANGE_SHUT;
    bool all_did = true;
    int changed = 0;
    for (; call_find_object(call, name, &index); index++) {
        FamilyId family = sim_level(call->sim)->objects[index].family;
        if (swings && family == FAMILY_DOOR) {
            all_did &= sim_object_state(call->sim, index) == OBJECT_USED
                           ? what == CHANGE_OPEN
                           : sim_set_door(call->sim, index,
                                          what == CHANGE_OPEN ? OBJECT_OPEN : OBJECT_READY);
            changed++;
        } else if (!swings && family_row(family)->use != USE_NONE) {
            sim_bar_object(call->sim, index, what == CHANGE_LOCK);
            changed++;
        }
    }
    call_spend(call, 1000 * changed);
    call->result = what == CHANGE_SHUT ? json_boolean(all_did) : NULL;
    return changed > 0 || FAIL(call->error, "'%.60s' is %s", name,
                               swings ? "not a door" : "nothing that can be locked");
}

static bool open_door(Call *call) {
    return change(call, CHANGE_OPEN);
}

static bool shut_door(Call *call) {
    return change(call, CHANGE_SHUT);
}

static bool lock(Call *call) {
    return change(call, CHANGE_LOCK);
}

static bool unlock(Call *call) {
    return change(call, CHANGE_UNLOCK);
}

static const ApiRow ROWS[] = {
    {"object", "name:string", "Object?", "The first object of that name, or nil.",
     .handle = find_object},
    {"objects", "type?:string", "Object[]",
     "All the map's objects, or those of one type, which may be of your own making.",
     .handle = list_objects},
    {"open", "name:string", NULL, "Opens the doors of that name, even if they are locked.",
     .handle = open_door},
    {"shut", "name:string", "boolean",
     "Shuts them. False if someone is in the way, or one has been blown.", .handle = shut_door},
    {"lock", "name:string", NULL,
     "Locks the doors, chests, portals or other objects of that name. An open door stays open "
     "until it is shut.",
     .handle = lock},
    {"unlock", "name:string", NULL, "Undoes that. What the object itself requires still counts.",
     .handle = unlock},
    {0},
};

const ApiSection API_OBJECTS = {"Doors and objects", ROWS};
