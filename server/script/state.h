// The inside of a running script, shared by the files of server/script.
#pragma once

#include <jansson.h>

#include "server/script/backlog.h"
#include "server/script/budget.h"
#include "server/world/state.h"

// What a script can wait for: an EventType, a ScriptEventKind after those, or a time.
enum {
    FIRST_SCRIPT_TOPIC = EVENT_TYPE_COUNT,
    TOPIC_TIME = FIRST_SCRIPT_TOPIC + SCRIPT_EVENT_KIND_COUNT,
    TOPIC_COUNT,
};

// Its function is in the script's table of callbacks, under its id.
typedef struct Hook {
    int id; // zero once it has been dropped
    int topic;
    int64_t number;     // the age at which it is due, a deal or a squad
    int period;         // in ticks; zero for once
    bool is_in_backlog; // a timer that is due
    int64_t serial;     // later ones have higher
    int64_t spent;      // steps, since the backlog was last empty
} Hook;

// How the script has used `sortie.state` (data.c).
typedef struct StateUse {
    bool is_used, is_faulty;
    bool is_unchecked; // since it was last reached for, at:
    char file[MAX_LABEL_BYTES + 8];
    int line;
    int allowance; // in bytes, for checks before the next second's
} StateUse;

typedef struct Script {
    Budget budget; // first, so that Lua's pointer to it also finds the script
    World *world;
    int map;
    const ScriptFile *file;
    lua_State *lua, *thread; // all Lua runs on the second, whose stack outlasts an error
    int64_t age;             // in ticks
    Hook *hooks;
    int hook_count, most_hooks;
    int64_t last_serial;
    Backlog backlog;
    bool calls_again;  // the function that is running wants the next turn too
    int64_t visits;    // entries into Lua
    int64_t *attended; // by squad: the last of those that had to do with it
    int listeners[TOPIC_COUNT];
    bool has_begun;
    StateUse state;
    int overruns;
    int complaints_left;
    json_t *held; // while Lua may jump past its owner
    Buffer scratch;
} Script;

// Keys in Lua's registry.
#define CALLBACKS "callbacks"
#define GLOBALS "globals"

static inline Script *script_of(lua_State *lua) {
    return (Script *)budget_of(lua);
}

static inline Sim *script_sim(const Script *script) {
    return script->world->places[script->map].sim;
}

static inline Board *script_board(const Script *script) {
    return script->world->places[script->map].board;
}

// To the operator, unless it has had too much to say lately.
static inline void script_complain(Script *script, const char *text) {
    if (script->complaints_left > 0) {
        findings_add(&script->world->complaints, "%s%s", text,
                     --script->complaints_left ? "" : " (no more is shown for a while)");
    }
}
