// Events as JSON.
#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"
#include "protocol/types/panel.h"

const char *const EVENT_NAMES[EVENT_TYPE_COUNT] = {
#define X(constant, name, ...) name,
    EVENT_TYPES(X)
#undef X
};

// False for an event of another sort.
static bool out_fight(Buffer *out, const Event *event, const char *gear) {
    if (event->type == EVENT_SHOT) {
        out_int(out, "by", event->by);
        out_point(out, "from", event->at);
        out_point(out, "dir", vec2_direction(event->at, event->to));
        out_int(out, "at", event->on);
    } else if (event->type == EVENT_HIT) {
        out_int(out, "by", event->by);
        out_int(out, "on", event->on);
        out_int(out, "damage", event->amount);
        out_text(out, "weapon", gear);
    } else if (event->type == EVENT_KILLED) {
        out_int(out, "id", event->on);
        out_int(out, "by", event->by);
        if (event->number) {
            out_int(out, "team", event->number - 1);
        }
    } else if (event->type == EVENT_RESPAWNED) {
        out_int(out, "id", event->on);
    } else if (event->type == EVENT_THROWN || event->type == EVENT_BLAST) {
        out_text(out, "item", gear);
        out_point(out, event->type == EVENT_BLAST ? "at" : "from", event->at);
        out_int(out, "by", event->by);
    } else if (event->type == EVENT_ALARM) {
        out_int(out, "by", event->by);
    } else {
        return false;
    }
    return true;
}

static bool out_objects_news(Buffer *out, const Event *event) {
    if (event->type == EVENT_DESTROYED || event->type == EVENT_DROPPED) {
        out_int(out, "id", event->on);
        out_int(out, "by", event->by);
    } else if (event->type == EVENT_SWITCHED) {
        out_int(out, "id", event->on);
        out_bool(out, "on", event->amount);
    } else if (event->type == EVENT_SPOTTED) {
        out_int(out, "id", event->by);
        out_int(out, "on", event->on);
        out_int(out, "squad", event->squad);
    } else {
        return false;
    }
    out_text(out, "name", event->subject ? event->subject : "");
    out_point(out, "at", event->at);
    return true;
}

static bool out_tactics(Buffer *out, const Event *event) {
    if (event->type == EVENT_DIED || event->type == EVENT_RESCUED) {
        out_int(out, "id", event->on);
        out_int(out, "squad", event->squad);
        out_int(out, "rank", event->number);
    } else if (event->type == EVENT_CARRIED) {
        out_int(out, "id", event->on);
        out_int(out, "by", event->by);
    } else if (event->type == EVENT_NOTICED || event->type == EVENT_SMASHED) {
        out_int(out, "by", event->by);
        out_text_if(out, "what", event->subject);
        out_point(out, "at", event->at);
    } else if (event->type == EVENT_ALERT) {
        out_text(out, "stage", alarm_stage_name(event->amount));
    } else {
        return false;
    }
    return true;
}

static bool out_maps_news(Buffer *out, const Event *event) {
    if (event->type == EVENT_DOOR) {
        out_text_if(out, "key", event->subject);
        out_bool(out, "open", !door_state_is_shut(event->amount));
        out_bool(out, "blown", event->amount == OBJECT_USED);
    } else if (event->type == EVENT_ANNOUNCED) {
        out_text(out, "text", event->text ? event->text : "");
    } else if (event->type == EVENT_CUE) {
        out_text(out, "kind", CUE_NAMES[event->amount % CUE_COUNT]);
        out_text_if(out, "name", event->text);
        if (!vec2_is_zero(event->at)) {
            out_point(out, "at", event->at);
        }
    } else if (event->type == EVENT_ENDED) {
        out_value(out, "winner", event->amount ? json_integer(event->amount - 1) : json_null());
        out_text_if(out, "text", event->text);
    } else {
        return false;
    }
    return true;
}

static void out_squads_news(Buffer *out, const Event *event) {
    out_int(out, "squad", event->squad);
    if (event->type == EVENT_REJECTED) {
        out_text(out, "why", rejection_text(event->amount));
    }
    if (event->type == EVENT_REJECTED || event->type == EVENT_UNREACHABLE) {
        out_text_if(out, "order", event->subject);
        if (event->number) {
            out_int(out, "ref", event->number);
        }
    } else if (event->type == EVENT_INTERACTED || event->type == EVENT_REFUSED) {
        bool is_refusal = event->type == EVENT_REFUSED;
        out_text(out, is_refusal ? "why" : "kind",
                 is_refusal      ? refusal_name(event->amount)
                 : event->amount ? family_row(event->amount)->type
                                 : "object");
        out_text_if(out, "key", event->subject);
        out_text_if(out, "text", event->text);
    } else if (event->type == EVENT_TRAVELLED) {
        out_text_if(out, "map", event->subject);
    } else if (event->type == EVENT_GAINED || event->type == EVENT_SPENT ||
               event->type == EVENT_FOUND) {
        out_text_if(out, "item", event->subject);
        out_int(out, "count", event->amount);
    } else if (event->type == EVENT_USING) {
        out_int(out, "by", event->by);
        out_int(out, "id", event->on);
        out_real(out, "seconds", (float)event->amount / TICKS_PER_SECOND);
    } else if (event->type == EVENT_USED) {
        out_text_if(out, "item", event->subject);
        out_point(out, "at", event->at);
        out_real(out, "cooldown", (float)event->amount / TICKS_PER_SECOND);
    } else if (event->type == EVENT_GO) {
        out_text_if(out, "code", GO_CODE_NAMES[event->amount % (GO_CODES + 1)]);
    } else if (event->type == EVENT_REPLACED) {
        out_text_if(out, "unit", event->subject);
        out_text_if(out, "with", event->text);
    }
}

static void out_event_fields(Buffer *out, const Event *event, const Armoury *armoury) {
    const char *gear =
        event->gear == BY_A_SCRIPT ? "script" : armoury_gear(armoury, event->gear)->name;
    if (!out_fight(out, event, gear) && !out_objects_news(out, event) && !out_tactics(out, event) &&
        !out_maps_news(out, event)) {
        out_squads_news(out, event);
    }
}

void out_event(Buffer *out, const Event *event, const Armoury *armoury) {
    out_text(out, "type", EVENT_NAMES[event->type]);
    out_event_fields(out, event, armoury);
}

void out_event_for_bot(Buffer *out, const Event *event, const Armoury *armoury) {
    out_text(out, "type", event->type == EVENT_REJECTED ? "error" : EVENT_NAMES[event->type]);
    out_event_fields(out, event, armoury);
    if (event->type == EVENT_REJECTED) {
        Error error;
        error_format(&error, "the server rejected an order: %s", rejection_text(event->amount));
        out_text(out, "message", error.text);
    }
}

static void out_texts(Buffer *out, const char *key, const char *const *texts, int count) {
    out_open(out, key, '[');
    for (int i = 0; i < count; i++) {
        out_text(out, NULL, texts[i] && texts[i][0] ? texts[i] : NULL);
    }
    out_close(out, ']');
}

void out_talk(Buffer *out, uint32_t squad, const Talk *talk) {
    out_text(out, "type", EVENT_NAMES[EVENT_DIALOGUE]);
    out_int(out, "squad", squad);
    out_text(out, "name", talk->speaker);
    out_text(out, "text", talk->text);
    out_open(out, "options", '[');
    for (int i = 0; i < talk->answer_count; i++) {
        out_text(out, NULL, talk->answers[i]);
    }
    out_close(out, ']');
    out_texts(out, "prices", talk->prices, talk->answer_count);
    out_open(out, "unaffordable", '[');
    for (int i = talk->answer_count; i < talk->answer_count + talk->barred_count; i++) {
        out_open(out, NULL, '{');
        out_text(out, "text", talk->answers[i]);
        out_text(out, "price", talk->prices[i]);
        out_close(out, '}');
    }
    out_close(out, ']');
}
