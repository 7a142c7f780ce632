// Gauges, effects, the camera and sound.
#include "protocol/codec/json_read.h"
#include "server/script/api/widgets.h"

#define LONGEST_LOOK 30 // seconds
#define USUAL_LOOK 3

// With no description, the gauge goes, for every team.
static bool set_gauge(Call *call, WidgetKind kind) {
    const json_t *desc = json_object_get(call->args, "gauge");
    WidgetDraft draft = {.widget = {kind, .id = ""}};
    Widget *gauge = &draft.widget;
    if ((desc && !call_read_widget(call, desc, kind, "", &draft)) ||
        !call_read_name(call, call->args, "id", MAX_ID_BYTES, &gauge->id)) {
        return false;
    }
    for (; !desc && gauge->team <= MAX_TEAMS; gauge->team++) {
        call_set_gauge(call, gauge, false);
    }
    gauge->stamp = kind == WIDGET_CLOCK && !(gauge->flags & IS_STOPPED) ? call->world->tick + 1 : 0;
    return !desc || call_set_gauge(call, gauge, true);
}

static bool set_clock(Call *call) {
    return set_gauge(call, WIDGET_CLOCK);
}

static bool set_meter(Call *call) {
    return set_gauge(call, WIDGET_METER);
}

static bool set_counter(Call *call) {
    return set_gauge(call, WIDGET_COUNTER);
}

static bool set_loop(Call *call, WidgetKind kind) {
    Widget loop = {kind, .id = "", .picture = ""};
    return call_read_name(call, call->args, "name", MAX_PICTURE_BYTES, &loop.picture) &&
           call_set_gauge(call, &loop, loop.picture[0]);
}

static bool set_music(Call *call) {
    return set_loop(call, WIDGET_MUSIC);
}

static bool set_ambience(Call *call) {
    return set_loop(call, WIDGET_AMBIENCE);
}

static bool set_points(Call *call) {
    int squad = 0;
    int points = 0;
    bool ok =
        call_read_player(call, call->args, "squad", &squad) &&
        json_read_int(call->args, "points", -MAX_ITEM_COUNT, MAX_ITEM_COUNT, &points, call->error);
    if (ok) {
        call->world->members[squad].points = points;
    }
    return ok;
}

static bool give_cue(Call *call, Event cue) {
    return call_read_place(call, call->args, "at", &cue.at) && call_read_audience(call, &cue) &&
           call_post(call, cue);
}

static bool show_effect(Call *call) {
    int cue = 0;
    return json_read_choice(call->args, "effect", CUE_NAMES, CUE_CAMERA, &cue, call->error) &&
           (cue >= CUE_FLASH || json_require(call->args, "at", call->error)) &&
           give_cue(call, (Event){EVENT_CUE, .amount = (uint32_t)cue, .text = ""});
}

static bool move_camera(Call *call) {
    double seconds = USUAL_LOOK;
    return json_read_number(call->args, "seconds", 0, LONGEST_LOOK, &seconds, call->error) &&
           give_cue(call, (Event){EVENT_CUE, .amount = CUE_CAMERA,
                                  .number = (uint32_t)(1000 * seconds), .text = ""});
}

// The name goes as a value, so that it is not translated.
static bool play_sound(Call *call) {
    const char *name = "";
    Prose phrase;
    bool ok = call_read_name(call, call->args, "name", MAX_PICTURE_BYTES, &name);
    snprintf(phrase.text, sizeof phrase.text, "{1}" PHRASE_VALUE "%.64s", name);
    return ok && give_cue(call, (Event){EVENT_CUE, .amount = CUE_SOUND, .text = phrase.text});
}

static const ApiRow ROWS[] = {
    {"clock", "id:string gauge?:Clock", NULL,
     "Shows a clock at the top of the window, which then runs by itself. With only an id, this and "
     "the next two take theirs away.",
     set_clock, 500},
    {"counter", "id:string gauge?:Meter", NULL, "Shows a number there, such as a score or a round.",
     set_counter, 500},
    {"meter", "id:string gauge?:Meter", NULL, "Shows a bar there.", set_meter, 500},
    {"points", "squad:integer points:integer", NULL,
     "Sets a player's score in the list of players. It lasts until they leave.",
     .handle = set_points},
    {"effect", "effect:string at?:Place to?:Audience", NULL,
     "Shows an `explosion`, `smoke`, `sparks` or a `ring` there, or a `flash` or a `shake` of the "
     "whole window. It harms and hides nothing, and is seen through the fog.",
     show_effect, 500},
    {"camera", "at:Place seconds?:number to?:Audience", NULL,
     "Has players look there, for 3 s or up to 30. It shows no more than their team can see.",
     move_camera, 500},
    {"sound", "name:string at?:Place to?:Audience", NULL,
     "Plays one of [the world's sounds](art.md), or `alarm`, `blast`, `call`, `go`, `loot`, "
     "`progress`, `victory` or `defeat`. With no place, it is heard everywhere.",
     play_sound, 500},
    {"music", "name?:string", NULL,
     "Plays one of the world's loops on this map, over and over. With no name, it fades out.",
     .handle = set_music},
    {"ambience", "name?:string", NULL, "Likewise a second loop, such as rain.",
     .handle = set_ambience},
    {0},
};

const ApiSection API_STAGING = {"Gauges, effects and sound", ROWS};
