#include "protocol/codec/json_form.h"

#include <string.h>

const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
#define X(constant, name, ...) name,
    EVENT_TYPES(X)
#undef X
};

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

json_t *json_from_event(const Event *event) {
    if (event->type >= EVENT_TYPE_COUNT) {
        return NULL;
    }
    const char *name = EVENT_NAMES[event->type];
    json_int_t by = event->by;
    json_int_t on = event->on;
    json_int_t squad = event->squad;
    const char *subject = event->subject && event->subject[0] ? event->subject : NULL;
    const char *text = event->text && event->text[0] ? event->text : NULL;
    switch ((EventType)event->type) {
    case EVENT_SHOT:
        return json_pack("{ss sI so so sI}", "type", name, "by", by, "from",
                         json_from_point(event->at), "dir",
                         json_from_point(vec2_direction(event->at, event->to)), "at", on);
    case EVENT_HIT:
        return json_pack("{ss sI sI sI ss}", "type", name, "by", by, "on", on, "damage",
                         (json_int_t)event->amount, "weapon", entity_kind_name(event->weapon));
    case EVENT_KILLED:
        return json_pack("{ss sI sI}", "type", name, "id", on, "by", by);
    case EVENT_RESPAWNED:
        return json_pack("{ss sI}", "type", name, "id", on);
    case EVENT_REJECTED:
        return json_pack("{ss sI ss}", "type", name, "squad", squad, "why",
                         rejection_text(event->amount));
    case EVENT_INTERACTED:
        return json_pack("{ss sI ss ss* ss*}", "type", name, "squad", squad, "kind",
                         family_row(event->amount)->type, "key", subject, "text", text);
    case EVENT_TRAVELLED:
        return json_pack("{ss sI ss*}", "type", name, "squad", squad, "map", subject);
    case EVENT_REFUSED:
        return json_pack("{ss sI ss ss* ss*}", "type", name, "squad", squad, "why",
                         refusal_name(event->amount), "key", subject, "text", text);
    case EVENT_GAINED:
    case EVENT_SPENT:
        return json_pack("{ss sI ss* sI}", "type", name, "squad", squad, "item", subject, "count",
                         (json_int_t)event->amount);
    default:
        return json_pack("{ss sI}", "type", name, "squad", squad);
    }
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

json_t *json_frame(Tick tick, const char *map) {
    return json_pack("{sI ss s[] s[]}", "tick", (json_int_t)tick, "map", map, "soldiers",
                     "targets");
}

static json_t *json_from_soldier(const Listing *listing) {
    json_t *soldier =
        json_pack("{sI si sf sf si si ss}", "id", (json_int_t)listing->id, "squad", listing->squad,
                  "x", listing->at.x, "y", listing->at.y, "hp", listing->hp, "team", listing->team,
                  "weapon", entity_kind_name(listing->kind));
    if (listing->is_own) {
        json_object_set_new(soldier, "state", json_string(soldier_state_name(listing->state)));
        json_object_set_new(soldier, "holding", json_string(hold_reason_name(listing->holding)));
    }
    if (listing->map) {
        json_object_set_new(soldier, "map", json_string(listing->map));
    }
    return soldier;
}

void json_frame_add(json_t *frame, const Listing *listing) {
    if (kind_is_soldier(listing->kind)) {
        json_array_append_new(json_object_get(frame, "soldiers"), json_from_soldier(listing));
    } else if (listing->kind == KIND_TARGET) {
        json_array_append_new(json_object_get(frame, "targets"),
                              json_pack("{sI sf sf si}", "id", (json_int_t)listing->id, "x",
                                        listing->at.x, "y", listing->at.y, "hp", listing->hp));
    }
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
