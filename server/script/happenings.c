#include "server/script/happenings.h"

#include <string.h>

#include "protocol/codec/json_form.h"
#include "protocol/codec/json_lines.h"
#include "server/script/hooks.h"

Happenings happenings_begin(const Script *script) {
    Happenings happenings = {0};
    sim_events(script_sim(script), &happenings.first_own_event);
    return happenings;
}

static Happening of_script_event(const ScriptEvent *told) {
    bool is_a_players = told->kind != SCRIPT_SETTLED && told->kind != SCRIPT_LEFT;
    Happening happening = {FIRST_SCRIPT_TOPIC + (int)told->kind,
                           .squad = is_a_players ? told->squad : NO_SQUAD};
    if (told->kind == SCRIPT_SETTLED) {
        happening.number = told->number;
        happening.details = json_boolean(!told->has_failed);
    } else if (told->kind == SCRIPT_PRESSED) {
        happening.number = told->squad;
        happening.details = json_pack("{ss ss sI}", "id", told->press.id, "text", told->press.text,
                                      "stamp", (json_int_t)told->press.stamp);
    } else if (told->kind == SCRIPT_PICKED) {
        happening.number = told->squad;
        happening.details = json_integer(told->number + 1);
    } else {
        happening.details =
            json_pack("{ss si ss*}", "type", hooks_topic_name(happening.topic), "squad",
                      told->squad, "does", told->name[0] ? told->name : NULL);
    }
    if (told->kind == SCRIPT_ENTERED) {
        json_object_set_new(happening.details, "returned", json_boolean(told->has_returned));
    }
    return happening;
}

static const char *name_of_key(const Sim *sim, const char *key) {
    for (int i = 0; key && i < sim_level(sim)->object_count; i++) {
        if (sim_object_key(sim, i) && strcmp(sim_object_key(sim, i), key) == 0) {
            return sim_level(sim)->objects[i].name;
        }
    }
    return "";
}

// Or what is left of it.
static const LevelObject *object_of(const Sim *sim, EntityId id) {
    int index = (int)entity_slot(id) - FIRST_OBJECT_SLOT;
    return index >= 0 && index < sim_level(sim)->object_count ? &sim_level(sim)->objects[index]
                                                              : NULL;
}

// What a trace leaves its reader to look up.
static void add_particulars(Buffer *out, const Sim *sim, const Event *event) {
    BodyReport body;
    bool is_of_a_body = event->type == EVENT_KILLED || event->type == EVENT_RESPAWNED;
    if (is_of_a_body && sim_report_body(sim, event->on, &body) && body.unit) {
        out_int(out, "squad", body.squad);
        out_text(out, "unit", body.unit->name);
        out_point(out, "at", body.at);
        if (event->type == EVENT_RESPAWNED) {
            out_int(out, "team", body.team);
        }
    }
    if (event->type == EVENT_KILLED && sim_report_body(sim, event->by, &body) && body.unit) {
        out_int(out, "by_squad", body.squad);
        out_int(out, "by_team", body.team);
    }
    if (event->type == EVENT_WIPED && sim_has_squad(sim, (int)event->squad)) {
        out_int(out, "team", sim_describe_squad(sim, (int)event->squad).team);
        out_bool(out, "player", sim_squad_is_a_players(sim, (int)event->squad));
    }
    const LevelObject *object = object_of(sim, event->on);
    if (event->type == EVENT_DESTROYED && object) {
        out_text(out, "object", object->type);
    }
    if (event->type == EVENT_INTERACTED && object && strcmp(object->key, event->subject) == 0) {
        out_int(out, "id", event->on);
        out_text(out, "object", object->type);
        out_text_if(out, "name", object->name);
    } else if (event->type == EVENT_REFUSED || event->type == EVENT_DOOR) {
        out_text_if(out, "name", name_of_key(sim, event->subject));
    }
}

static Happening of_event(Script *script, Event event, bool is_its_own_doing) {
    Prose text = phrase_render(script->world->desc.atlas, NULL, event.text);
    event.text = text.text;
    Buffer *out = &script->scratch;
    out->size = 0;
    out_open(out, NULL, '{');
    out_event(out, &event, &script->world->armoury);
    add_particulars(out, script_sim(script), &event);
    out_close(out, '}');
    return (Happening){(int)event.type, 0, json_loadb((char *)out->bytes, out->size, 0, NULL),
                       is_its_own_doing,
                       .squad = event.type == EVENT_INTERACTED ? (int)event.squad : NO_SQUAD};
}

static const Event *next_wanted(const Script *script, const Event *events, int count, int *cursor) {
    while (*cursor < count) {
        const Event *event = &events[(*cursor)++];
        if (script->listeners[event->type] > 0) {
            return event;
        }
    }
    return NULL;
}

static bool take_next(Script *script, Happenings *happenings, Happening *happening) {
    const World *world = script->world;
    const Board *board = script_board(script);
    if (happenings->script_events < board->script_event_count) {
        *happening = of_script_event(&board->script_events[happenings->script_events++]);
        return true;
    }
    int count;
    const Event *events = sim_events(script_sim(script), &count);
    const Event *event = next_wanted(script, events, count, &happenings->map_events);
    bool is_its_own_doing = !event || happenings->map_events > happenings->first_own_event;
    while (!event && happenings->world_events < world->event_count) {
        event = next_wanted(script, world->events, world->event_count, &happenings->world_events);
        event = event && world->members[event->squad].map == script->map ? event : NULL;
    }
    event = event ? event
                  : next_wanted(script, board->announcements, board->announcement_count,
                                &happenings->announcements);
    if (event) {
        *happening = of_event(script, *event, is_its_own_doing);
    }
    return event;
}

void happenings_collect(Script *script, Happenings *happenings, int depth) {
    for (Happening happening; take_next(script, happenings, &happening);) {
        happening.depth = depth;
        happening.account =
            happening.squad == NO_SQUAD ? GUEST : script->world->members[happening.squad].account;
        backlog_add(&script->backlog, happening);
    }
}
