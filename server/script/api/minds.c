// What the server's own squads know, and what they are about.
#include "protocol/codec/json_read.h"
#include "server/script/api/call.h"

static bool send(Call *call) {
    int squad = 0;
    Vec2 goal = {0};
    bool ok =
        call_read_owned(call, false, &squad) && call_read_place(call, call->args, "goal", &goal);
    if (ok) {
        sim_send(call->sim, squad, goal);
    }
    return ok;
}

static bool follow(Call *call) {
    int squad = 0;
    int leader = NO_SQUAD;
    bool ok = call_read_owned(call, false, &squad) &&
              call_read_squad(call, call->args, "leader", &leader) &&
              (leader != squad || FAIL(call->error, "a squad cannot follow itself"));
    if (ok) {
        sim_follow(call->sim, squad, leader);
    }
    return ok;
}

static bool alert(Call *call) {
    int squad = 0;
    Vec2 at = {0};
    bool ok = call_read_owned(call, false, &squad) && call_read_place(call, call->args, "at", &at);
    if (ok) {
        sim_alert(call->sim, squad, at);
    }
    return ok;
}

static bool calm(Call *call) {
    int squad = 0;
    bool ok = call_read_owned(call, false, &squad);
    if (ok) {
        sim_calm(call->sim, squad);
    }
    return ok;
}

static bool make_noise(Call *call) {
    Vec2 at = {0};
    double range = sim_rules(call->sim)->hearing_range;
    bool ok = call_read_place(call, call->args, "at", &at) &&
              json_read_number(call->args, "range", 0, MAX_COORDINATE, &range, call->error);
    if (ok) {
        sim_make_noise(call->sim, (Circle){at, (float)range});
        call_spend(call, 50 * (int)range);
    }
    return ok;
}

static bool tell_alarm(Call *call) {
    const char *stage = alarm_stage_name(sim_alarm(call->sim));
    call->result = stage ? json_string(stage) : NULL;
    return true;
}

static bool set_alarm(Call *call) {
    bool is_raised = false;
    bool ok = json_read_bool(call->args, "raised", &is_raised, call->error) &&
              (sim_alarm(call->sim) != ALARM_NONE ||
               FAIL(call->error, "the map has no alarm, since the rule alarm_lasts is 0"));
    if (ok) {
        sim_set_alarm(call->sim, is_raised);
    }
    return ok;
}

static bool list_seen(Call *call) {
    int squad = 0;
    int cursor = 0;
    bool ok = call_read_squad(call, call->args, "squad", &squad);
    call->result = json_array();
    for (EntityId id; ok && (id = sim_next_seen(call->sim, squad, &cursor));) {
        json_array_append_new(call->result, json_integer(id));
    }
    call_spend(call, 20 * cursor);
    return ok;
}

static bool find_squad_of(Call *call) {
    const char *name = "";
    int index = 0;
    bool ok = json_read_text(call->args, "name", &name, call->error) &&
              call_need_object(call, name, &index);
    int squad = NO_SQUAD;
    for (; ok && squad == NO_SQUAD && call_find_object(call, name, &index); index++) {
        squad = sim_squad_of_object(call->sim, index);
    }
    call->result = squad == NO_SQUAD ? NULL : json_integer(squad);
    return ok;
}

static const ApiRow ROWS[] = {
    {"squad_of", "name:string", "integer?",
     "The squad of the `hostile` or `neutral` object of that name; or nil, while it is not on the "
     "map.",
     find_squad_of, 500},
    {"send", "squad:integer goal:Place", NULL,
     "Sends one of the server's squads to fight its way there, flanking and throwing as hostiles "
     "do.",
     send, 2000},
    {"follow", "squad:integer leader?:integer", NULL,
     "Has it keep behind another squad, by the stairs too; with no leader, it stops. If a player "
     "who leads it goes, it takes the next who comes by.",
     follow, 500},
    {"sees", "squad:integer", "integer[]",
     "The ids of the soldiers of other teams whom a squad sees just now.", .handle = list_seen},
    {"alert", "squad:integer at:Place", NULL, "Makes it act as if it had heard an enemy there.",
     .handle = alert},
    {"calm", "squad:integer", NULL, "Makes it forget, and go back to its post.", calm, 2000},
    {"noise", "at:Place range?:number", NULL,
     "Makes a noise that is heard that far off, by default as a shot is, and half as far through "
     "walls.",
     .handle = make_noise},
    {"alarm", "", "string?",
     "The stage of the map's alarm: `quiet`, `wary`, `calling` or `raised`; or nil, if it has "
     "none.",
     .handle = tell_alarm},
    {"set_alarm", "raised:boolean", NULL, "Raises it, or lets it fall.", .handle = set_alarm},
    {0},
};

const ApiSection API_MINDS = {"Hostiles and neutrals", ROWS};
