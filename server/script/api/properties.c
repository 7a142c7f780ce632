#include "server/script/api/properties.h"

#include "common/base/guess.h"
#include "common/base/text.h"
#include "protocol/codec/json_read.h"
#include "server/sim/conditions.h"

#include <math.h>
#include <string.h>

// {"rifle", "blade"} is "rifle, blade", and {gold = 10} is "gold:10".
// NOLINTNEXTLINE(misc-no-recursion): arguments are of a bounded depth
static void write_value(Buffer *text, const json_t *value) {
    if (json_is_number(value)) {
        buffer_format(text, "%.14g", json_number_value(value));
    } else {
        buffer_format(text, "%s",
                      json_is_string(value)  ? json_string_value(value)
                      : json_is_true(value)  ? "true"
                      : json_is_false(value) ? "false"
                                             : "");
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        buffer_format(text, "%s", i > 0 ? ", " : "");
        write_value(text, json_array_get(value, i));
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        buffer_format(text, "%s%s:", text->size > 0 ? ", " : "", key);
        write_value(text, member);
    }
}

// Any name is allowed, for the script's own use, unless it is nearly one that means something.
static bool check_name(const Call *call, const LevelObject *object, const char *name) {
    Guess guess = {.typed = name};
    for (const char *const *known =
             family_row(object->family ? object->family : FAMILY_PROP)->properties;
         *known; known++) {
        guess_consider(&guess, *known);
    }
    if (guess.best && guess.distance > 0 && guess_is_close(&guess) && strlen(name) > 4) {
        world_warn_once(call->world, "%s.lua: '%.60s' does nothing on a %s%s",
                        call->script->file->name, name, object->type, guess_hint(&guess).text);
    }
    return (name[0] != '#' && strlen(name) <= MAX_LABEL_BYTES) ||
           FAIL(call->error, "'%.60s' cannot be a property's name", name);
}

static bool set_property(const Call *call, const char *name, const json_t *value,
                         LevelObject *object) {
    Buffer text = {0};
    if (json_is_number(value) && strcmp(name, "facing") == 0) {
        buffer_format(&text, "%.0f", fmod(fmod(json_number_value(value), 360) + 360, 360));
    } else {
        write_value(&text, value);
    }
    call_spend(call, 50 + (int)text.size);
    bool ok = check_name(call, object, name) &&
              (text.size <= MAX_PROSE_BYTES ||
               FAIL(call->error, "\"%s\" is over the limit of %d bytes", name, MAX_PROSE_BYTES)) &&
              level_object_set(object, name, (const char *)text.bytes, call->error);
    buffer_free(&text);
    return ok;
}

static bool check_references(const Call *call, const LevelObject *object) {
    const Atlas *atlas = call->world->desc.atlas;
    const char *dialogue =
        object->family == FAMILY_NPC ? level_object_text(object, "dialogue") : NULL;
    const Family *family = family_row(object->family);
    Goods goods;
    Muster muster;
    return condition_check(level_object_text(object, "requires"), call->error) &&
           flag_name_check(level_object_text(object, "sets"), call->error) &&
           (!family->is_consumed || atlas_roll_loot(atlas, level_object_text(object, "loot"),
                                                    (Rng){0}, &goods, call->error)) &&
           (!family->is_squad ||
            muster_read(object, &call->world->armoury, &muster, call->error)) &&
           (!family->is_squad || !level_object_text(object, "requires") ||
            FAIL(call->error, "a %s that is made cannot wait; use sortie.when", object->type)) &&
           (!dialogue || atlas_find_dialogue(atlas, dialogue) ||
            FAIL(call->error, "there is no dialogue/%.60s.json", dialogue)) &&
           (object->family != FAMILY_PORTAL ||
            atlas_portal_target(atlas, call->script->map, object) != NO_MAP ||
            FAIL(call->error, "a portal needs the name of a map, or an arrival"));
}

static bool check_carrier(const Call *call, const LevelObject *object, const json_t *carrier) {
    BodyReport body;
    if (carrier && !family_row(object->family)->has_traits) {
        return FAIL(call->error, "a %s cannot be carried", object->type);
    }
    return !carrier || json_is_false(carrier) ||
           (json_is_integer(carrier) &&
            sim_report_body(call->sim, (EntityId)json_integer_value(carrier), &body) && body.unit &&
            body.hp > 0) ||
           FAIL(call->error, "\"carrier\" must be the id of a soldier who is standing, or false");
}

// It releases the object if it fails.
static bool apply(const Call *call, const json_t *desc, LevelObject *object) {
    static const char *const OWN[] = {"type", "name", "at", "size", "carrier"};
    bool has_size = !family_row(object->family)->is_squad; // whose size is a number of soldiers
    Vec2 at = object->at;
    Vec2 size = {0};
    bool ok = call_read_place(call, desc, "at", &at) &&
              (!has_size || json_read_point(desc, "size", &size, call->error)) &&
              check_carrier(call, object, json_object_get(desc, "carrier"));
    level_object_move(object, at);
    ok = ok && (vec2_is_zero(size) || level_object_size(object, size, call->error));
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)desc, name, value) {
        bool is_property =
            text_find(name, OWN, COUNT_OF(OWN)) < 0 || (!has_size && strcmp(name, "size") == 0);
        ok = ok && (!is_property || set_property(call, name, value, object));
    }
    if (!ok || !check_references(call, object)) {
        level_object_free(object);
        return false;
    }
    return true;
}

bool properties_make(const Call *call, const json_t *desc, LevelObject *object) {
    const char *type = "";
    const char *name = "";
    return json_require(desc, "type", call->error) &&
           (json_object_get(desc, "carrier") || json_require(desc, "at", call->error)) &&
           json_read_text(desc, "type", &type, call->error) &&
           json_read_text(desc, "name", &name, call->error) &&
           level_object_make(object, type, name, vec2(0, 0), call->error) &&
           apply(call, desc, object);
}

bool properties_change(const Call *call, const json_t *changes, const LevelObject *old,
                       LevelObject *object) {
    if (!json_is_object(changes) || json_object_get(changes, "type") ||
        json_object_get(changes, "name")) {
        return FAIL(call->error,
                    "\"changes\" must be {property = value}, and not of its type or its name");
    }
    *object = level_object_copy(old);
    return apply(call, changes, object);
}
