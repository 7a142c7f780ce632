// Events as JSON.
#include "protocol/codec/json_form.h"

const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
#define X(constant, name, ...) name,
    EVENT_TYPES(X)
#undef X
};

static const char *or_null(const char *text) {
    return text && text[0] ? text : NULL;
}

// NULL for an event of another sort.
static json_t *fields_of_fight(const Event *event, const char *gear) {
    json_int_t by = event->by;
    json_int_t on = event->on;
    switch (event->type) {
    case EVENT_SHOT:
        return json_pack("{sI so so sI}", "by", by, "from", json_from_point(event->at), "dir",
                         json_from_point(vec2_direction(event->at, event->to)), "at", on);
    case EVENT_HIT:
        return json_pack("{sI sI sI ss}", "by", by, "on", on, "damage", (json_int_t)event->amount,
                         "weapon", gear);
    case EVENT_KILLED:
        return json_pack("{sI sI}", "id", on, "by", by);
    case EVENT_RESPAWNED:
        return json_pack("{sI}", "id", on);
    case EVENT_THROWN:
    case EVENT_BLAST:
        return json_pack("{ss so sI}", "item", gear, event->type == EVENT_BLAST ? "at" : "from",
                         json_from_point(event->at), "by", by);
    case EVENT_DOOR:
        return json_pack("{ss* sb sb}", "key", event->subject, "open",
                         !door_state_is_shut(event->amount), "blown", event->amount == OBJECT_USED);
    case EVENT_ALARM:
        return json_pack("{sI}", "by", by);
    default:
        return NULL;
    }
}

// All but `squad` itself.
static json_t *fields_of_squads_news(const Event *event) {
    const char *subject = or_null(event->subject);
    const char *text = or_null(event->text);
    switch (event->type) {
    case EVENT_REJECTED:
        return json_pack("{ss ss* so*}", "why", rejection_text(event->amount), "order", subject,
                         "ref", event->number ? json_integer(event->number) : NULL);
    case EVENT_INTERACTED:
        return json_pack("{ss ss* ss*}", "kind", family_row(event->amount)->type, "key", subject,
                         "text", text);
    case EVENT_TRAVELLED:
        return json_pack("{ss*}", "map", subject);
    case EVENT_REFUSED:
        return json_pack("{ss ss* ss*}", "why", refusal_name(event->amount), "key", subject, "text",
                         text);
    case EVENT_GAINED:
    case EVENT_SPENT:
        return json_pack("{ss* sI}", "item", subject, "count", (json_int_t)event->amount);
    case EVENT_GO:
        return json_pack("{ss*}", "code", GO_CODE_NAMES[event->amount % (GO_CODES + 1)]);
    case EVENT_REPLACED:
        return json_pack("{ss* ss*}", "unit", subject, "with", text);
    default:
        return json_object();
    }
}

// A weapon is named after its bearer where that is of a kind that came after the armoury's.
static const char *gear_name(const Event *event, const Armoury *armoury) {
    return event->weapon > KIND_BLADE ? entity_kind_name(event->weapon)
                                      : armoury_gear(armoury, event->gear)->name;
}

json_t *json_from_event(const Event *event, const Armoury *armoury) {
    if (event->type >= EVENT_TYPE_COUNT) {
        return NULL;
    }
    json_t *line = json_pack("{ss}", "type", EVENT_NAMES[event->type]);
    json_t *fields = fields_of_fight(event, gear_name(event, armoury));
    if (!fields) {
        json_object_set_new(line, "squad", json_integer(event->squad));
        fields = fields_of_squads_news(event);
    }
    json_object_update_new(line, fields);
    return line;
}
