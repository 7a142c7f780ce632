#include "protocol/codec/json_form.h"

#include <string.h>

json_t *json_from_float(float value) {
    for (int scale = 1; scale <= 10000; scale *= 10) {
        double brief = round((double)value * scale) / scale;
        if ((float)brief == value) {
            return json_real(brief);
        }
    }
    return json_real(value);
}

json_t *json_from_point(Vec2 point) {
    return json_pack("[oo]", json_from_float(point.x), json_from_float(point.y));
}

json_t *json_from_talk(uint32_t squad, const Talk *talk) {
    json_t *options = json_array();
    for (int i = 0; i < talk->answer_count; i++) {
        json_array_append_new(options, json_string(talk->answers[i]));
    }
    return json_pack("{ss sI ss? ss? so}", "type", EVENT_NAMES[EVENT_DIALOGUE], "squad",
                     (json_int_t)squad, "name", talk->speaker, "text", talk->text, "options",
                     options);
}

json_t *json_from_inventory(const Inventory *inventory) {
    json_t *items = json_object();
    for (int i = 0; i < inventory->count; i++) {
        const Stock *stock = &inventory->stocks[i];
        if (stock->count > 0) {
            json_object_set_new(items, stock->item, json_integer(stock->count));
        }
    }
    return items;
}

json_t *json_from_object(const Level *level, const LevelObject *object) {
    ObjectKey key = level_object_key(level, object);
    return json_pack("{ss ss so so ss}", "type", object->type, "name", object->name, "x",
                     json_from_float(object->at.x), "y", json_from_float(object->at.y), "key",
                     key.text);
}

json_t *json_from_object_now(const Level *level, const LevelObject *object, ObjectState state) {
    json_t *listed = json_from_object(level, object);
    if (state == OBJECT_USED || state == OBJECT_LOCKED) {
        json_object_set_new(listed, state == OBJECT_USED ? "used" : "locked", json_true());
    }
    if (object->family == FAMILY_DOOR) {
        Box box = box_of_tiles(level_door_tiles(level, object), level->tile_size);
        json_object_update_new(listed,
                               json_pack("{sb ss* so}", "open", !door_state_is_shut(state), "needs",
                                         level_object_text(object, "needs"), "size",
                                         json_from_point(vec2_sub(box.high, box.low))));
    }
    return listed;
}

json_t *json_from_prompt(const Level *level, const Prompt *prompt) {
    return !prompt->key[0]
               ? json_null()
               : json_pack("{ss s[ii] ss}", "key", prompt->key, "cell", prompt->cell.x,
                           prompt->cell.y, "object",
                           level_object_key(level, &level->objects[prompt->object]).text);
}

json_t *json_from_ground(const Level *level) {
    json_t *rows = json_array();
    char *row = ALLOC(char, level->width);
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            row[x] = ".#=.#"[int_min(level->tiles[y * level->width + x], 4)];
        }
        json_array_append_new(rows, json_stringn(row, (size_t)level->width));
    }
    free(row);
    return json_pack("{ss si si so so}", "map", level->name, "width", level->width, "height",
                     level->height, "tile_size", json_from_float(level->tile_size), "tiles", rows);
}

Listing listing_of_entity(const ViewEntity *entity, uint32_t squad) {
    return (Listing){*entity, view_entity_position(entity),
                     vec2_from_degrees((float)entity->facing * (360.0f / 256)),
                     .is_own = kind_is_soldier(entity->kind) && entity->squad == squad};
}

json_t *json_frame(Tick tick, const char *map) {
    return json_pack("{sI ss s[] s[] s[] s[]}", "tick", (json_int_t)tick, "map", map, "soldiers",
                     "targets", "grenades", "clouds");
}

// Only those that hold.
static void add_marks(json_t *soldier, const ViewEntity *entity) {
    static const char *const NAMES[] = {"stunned", "pinned", "reloading", "unaware"};
    for (int bit = 0; bit < COUNT_OF(NAMES); bit++) {
        if (entity->marks >> bit & 1) {
            json_object_set_new(soldier, NAMES[bit], json_true());
        }
    }
    if (view_entity_go_code(entity)) {
        json_object_set_new(soldier, "awaits",
                            json_string(GO_CODE_NAMES[view_entity_go_code(entity)]));
    }
}

static json_t *json_from_bearing(Vec2 facing) {
    return json_pack("[ff]", round(facing.x * 1e3) / 1e3 + 0.0, round(facing.y * 1e3) / 1e3 + 0.0);
}

static json_t *json_from_soldier(const Listing *listing, const Armoury *armoury) {
    const ViewEntity *entity = &listing->entity;
    const Unit *unit = armoury_unit(armoury, entity->sort);
    const Gear *weapon = armoury_gear(armoury, unit->weapon);
    json_t *soldier =
        json_pack("{sI si sf sf si si ss ss so}", "id", (json_int_t)view_entity_id(entity), "squad",
                  entity->squad, "x", listing->at.x, "y", listing->at.y, "hp", entity->hp, "team",
                  entity->team, "weapon",
                  entity->kind > KIND_BLADE ? entity_kind_name(entity->kind) : weapon->name, "unit",
                  unit->name, "facing", json_from_bearing(listing->facing));
    add_marks(soldier, entity);
    if (listing->is_own) {
        json_object_update_new(
            soldier,
            json_pack("{ss ss sb so*}", "state", soldier_state_name(entity->state), "holding",
                      hold_reason_name(entity->holding), "loaded", entity->rounds > 0, "rounds",
                      weapon->magazine > 0 ? json_integer(entity->rounds) : NULL));
    }
    if (listing->map) {
        json_object_set_new(soldier, "map", json_string(listing->map));
    }
    return soldier;
}

void json_frame_add(json_t *frame, const Listing *listing, const Armoury *armoury) {
    const ViewEntity *entity = &listing->entity;
    const Gear *gear = armoury_gear(armoury, entity->sort);
    Vec2 at = listing->at;
    if (kind_is_soldier(entity->kind)) {
        json_array_append_new(json_object_get(frame, "soldiers"),
                              json_from_soldier(listing, armoury));
    } else if (entity->kind == KIND_TARGET) {
        json_array_append_new(json_object_get(frame, "targets"),
                              json_pack("{sI sf sf si}", "id", (json_int_t)view_entity_id(entity),
                                        "x", at.x, "y", at.y, "hp", entity->hp));
    } else if (entity->kind == KIND_GRENADE || entity->kind == KIND_CLOUD) {
        json_array_append_new(
            json_object_get(frame, entity->kind == KIND_CLOUD ? "clouds" : "grenades"),
            json_pack("{ss sf sf so}", "item", gear->name, "x", at.x, "y", at.y, "radius",
                      json_from_float(gear->radius)));
    }
}

json_t *json_from_view(const View *view, uint32_t squad, const char *map, const Armoury *armoury) {
    json_t *line = json_pack("{ss sI}", "type", "view", "squad", (json_int_t)squad);
    json_t *frame = json_frame(view->tick, map);
    for (int i = 0; i < view->count; i++) {
        Listing listing = listing_of_entity(&view->entities[i], squad);
        json_frame_add(frame, &listing, armoury);
    }
    json_object_update_new(line, frame);
    return line;
}

Buffer json_to_buffer(json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(9)); // keeps a float exact
    size_t size = text ? strlen(text) : 0;
    json_decref(value);
    return (Buffer){(uint8_t *)text, size, size};
}

bool json_write_line(json_t *value, FILE *stream) {
    Buffer line = json_to_buffer(value);
    bool ok =
        line.size > 0 && fwrite(line.bytes, line.size, 1, stream) == 1 && fputc('\n', stream) >= 0;
    buffer_free(&line);
    return ok;
}
