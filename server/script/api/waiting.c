// Events and time.
#include "common/base/guess.h"
#include "server/script/api/call.h"
#include "server/script/hooks.h"

#include <string.h>

#define LONGEST_WAIT 1e7 // seconds

static bool add_hook(Call *call, Hook hook) {
    int id;
    bool ok = hooks_add(call->script, hook, &id, call->error);
    call->result = ok ? json_integer(id) : NULL;
    return ok;
}

static bool on(Call *call) {
    Guess guess = {0};
    if (!json_read_text(call->args, "event", &guess.typed, call->error)) {
        return false;
    }
    for (int topic = 0; topic < TOPIC_COUNT; topic++) {
        const char *name = hooks_topic_name(topic);
        if (name && strcmp(name, guess.typed) == 0) {
            return add_hook(call, (Hook){.topic = topic});
        }
        if (name) {
            guess_consider(&guess, name);
        }
    }
    return FAIL(call->error, "there is no event '%.60s'%s", guess.typed, guess_hint(&guess).text);
}

static bool set_timer(Call *call, bool repeats) {
    double seconds = 0;
    if (!json_read_number(call->args, "seconds", 0, LONGEST_WAIT, &seconds, call->error)) {
        return false;
    }
    int ticks = int_max(1, (int)(seconds * TICKS_PER_SECOND + 0.5));
    return add_hook(call, (Hook){.topic = TOPIC_TIME,
                                 .number = call->script->age + ticks,
                                 .period = repeats ? ticks : 0});
}

static bool after(Call *call) {
    return set_timer(call, false);
}

static bool every(Call *call) {
    return set_timer(call, true);
}

static bool await(Call *call, ScriptEventKind kind) {
    json_int_t number = json_integer_value(json_object_get(call->args, "number"));
    return add_hook(call, (Hook){.topic = FIRST_SCRIPT_TOPIC + (int)kind, .number = number});
}

static bool await_deal(Call *call) {
    return await(call, SCRIPT_SETTLED);
}

static bool await_pick(Call *call) {
    return await(call, SCRIPT_PICKED);
}

static bool await_press(Call *call) {
    return await(call, SCRIPT_PRESSED);
}

static bool cancel(Call *call) {
    Script *script = call->script;
    int id = 0;
    bool ok = json_read_int(call->args, "handle", 1, INT32_MAX, &id, call->error);
    for (int i = 0; ok && i < script->hook_count; i++) {
        if (script->hooks[i].id == id) {
            hooks_drop(script, &script->hooks[i]);
        }
    }
    call_spend(call, script->hook_count / 8);
    return ok;
}

static bool call_again(Call *call) {
    call->script->calls_again = true;
    return true;
}

static bool tell_time(Call *call) {
    call->result = json_real((double)call->script->age / TICKS_PER_SECOND);
    return true;
}

static const ApiRow ROWS[] = {
    {"on", "event:string handler:fun(event:Event)", "integer",
     .about =
         "Calls the handler at each event of that type, and gives a handle to cancel it with."},
    {"after", "seconds:number action:fun()", "integer",
     .about = "Calls the action once, in a later tick."},
    {"every", "seconds:number action:fun()", "integer",
     .about = "Calls the action again and again, the first time after that long."},
    {"when", "condition:string|fun():any action:fun()", "integer",
     .about = "Calls the action once, as soon as the condition holds or the function returns true. "
              "It is asked ten times a second."},
    {"on_enter", "area:string|Filter handler:fun(squad:integer)", "integer",
     .about = "Calls the handler when a player's squad comes into the object of that name, or when "
              "any squad starts to match the filter."},
    {"on_leave", "area:string|Filter handler:fun(squad:integer)", "integer",
     .about = "Likewise when it leaves, falls or stops matching."},
    {"cancel", "handle?:integer", NULL, "Stops any of those. It does nothing to one that is over.",
     .handle = cancel},
    {"time", "", "number", "Seconds since this script began.", .handle = tell_time},
    {"on", "event:string", .handle = on},
    {"after", "seconds:number", .handle = after},
    {"every", "seconds:number", .handle = every},
    {"await_deal", "number:integer", .handle = await_deal},
    {"await_pick", "number:integer", .handle = await_pick},
    {"await_press", "number:integer", .handle = await_press},
    {"call_again", "", .handle = call_again},
    {0},
};

const ApiSection API_WAITING = {"Events and time", ROWS};
