// Announcements, objectives, scores and endings.
#include "server/script/api/call.h"

#include "common/base/text.h"
#include "server/script/api/widgets.h"
#include "server/world/board.h"
#include "server/world/deals.h"

static bool post(const Call *call, Event event) {
    Prose text = {""};
    event.text = text.text;
    return call_read_phrase(call, call->args, "text", MAX_PROSE_BYTES, &text) &&
           call_post(call, event);
}

static bool announce(Call *call) {
    Event event = {.type = EVENT_ANNOUNCED};
    return call_read_audience(call, &event) && post(call, event);
}

// One that has an id stands beside the main one.
static bool set_objective(Call *call) {
    const json_t *desc = json_object_get(call->args, "objective");
    Prose text = {""};
    Aim aim = {.text = text.text};
    int team = NO_TEAM;
    double radius = 0;
    WidgetDraft other;
    if (json_object_get(desc, "id")) {
        return call_read_widget(call, desc, WIDGET_OBJECTIVE, "", &other) &&
               call_set_gauge(call, &other.widget, other.text.text[0]);
    }
    bool ok = !desc ||
              (json_check_keys(desc, "id text at radius progress goal team", call->error) &&
               call_read_phrase(call, desc, "text", MAX_PROSE_BYTES, &text) &&
               call_read_place(call, desc, "at", &aim.marker) &&
               json_read_number(desc, "radius", 0, MAX_COORDINATE, &radius, call->error) &&
               call_read_team(call, desc, "team", &team) &&
               json_read_int(desc, "progress", 0, INT32_MAX, (int *)&aim.progress, call->error) &&
               json_read_int(desc, "goal", 0, INT32_MAX, (int *)&aim.goal, call->error));
    if (ok) {
        aim.progress = aim.progress < aim.goal ? aim.progress : aim.goal;
        aim.radius = (float)radius;
        board_set_aim(script_board(call->script), team, aim);
    }
    return ok;
}

static bool read_score(const Call *call, const json_t *row, Score *score) {
    Prose label = {""};
    Prose value = {""};
    json_t *named =
        json_array_size(row) == 2
            ? json_pack("{sO sO}", "label", json_array_get(row, 0), "value", json_array_get(row, 1))
            : NULL;
    bool ok = named ? call_read_phrase(call, named, "label", MAX_LABEL_BYTES, &label) &&
                          call_read_phrase(call, named, "value", MAX_LABEL_BYTES, &value)
                    : FAIL(call->error, "expected {label, value}");
    json_decref(named);
    TEXT_COPY(score->label, label.text);
    TEXT_COPY(score->value, value.text);
    return ok;
}

static bool set_scores(Call *call) {
    const json_t *rows = NULL;
    Scores scores = {0};
    bool ok = call_read_list(call, call->args, "rows", MAX_SCORES, &rows);
    for (; ok && (size_t)scores.count < json_array_size(rows); scores.count++) {
        ok = read_score(call, json_array_get(rows, (size_t)scores.count),
                        &scores.rows[scores.count]) ||
             FAIL_AT(call->error, "row %d", scores.count + 1);
    }
    if (ok) {
        board_set_scores(script_board(call->script), &scores);
    }
    return ok;
}

static bool win(Call *call) {
    int team = PLAYERS_TEAM;
    return call_read_team(call, call->args, "team", &team) &&
           post(call, (Event){EVENT_ENDED, .squad = EVERYONE, .amount = (uint32_t)team + 1});
}

static bool lose(Call *call) {
    return post(call, (Event){EVENT_ENDED, .squad = EVERYONE});
}

static bool restart(Call *call) {
    deals_mend_doors(call->world, call->script->map);
    sim_restart(call->sim);
    call->world->rounds[call->script->map]++;
    script_board(call->script)->has_ended = false;
    return true;
}

static const ApiRow ROWS[] = {
    {"announce", "text:Text to?:Audience", NULL,
     "Tells everyone on the map, or one squad, or one team and its allies.", announce, 500},
    {"objective", "objective?:Objective", NULL,
     "Shows this in place of the world's own objective, on this map. With no text, that one is "
     "shown again. One with an `id` is shown beside those, until it is given again with no text.",
     set_objective, 500},
    {"scores", "rows:Text[][]", NULL,
     "Shows a table of up to 12 rows, each `{label, value}`. An empty one hides it.", set_scores,
     500},
    {"win", "team?:Team text?:Text", NULL,
     "Ends the game with a winner, by default team 0. Players see the text and the scores. The map "
     "runs on.",
     .handle = win},
    {"lose", "text?:Text", NULL, "Ends it with none.", .handle = lose},
    {"restart", "", NULL,
     "Starts a new round: hostiles, objects, doors and ground are as they began, spawned squads go "
     "unless "
     "they `return`, and the rest are revived. Your variables and timers carry on, and so do "
     "flags: hostiles whose `sets` is set stay away.",
     restart, 300000},
    {0},
};

const ApiSection API_SHOWING = {"Objectives, scores and endings", ROWS};
