#include "server/script/run.h"

#include <lauxlib.h>
#include <string.h>

#include "common/base/text.h"
#include "server/script/api.h"
#include "server/script/happenings.h"
#include "server/script/hooks.h"
#include "server/script/sandbox.h"
#include "server/script/source.h"
#include "server/script/values.h"

#define OWN_CHUNK "sortie" // what errors call the engine's own Lua

enum {
    MOST_OVERRUNS = 3,
    COMPLAINT_BURST = 50,
    TICKS_A_COMPLAINT = 10 * TICKS_PER_SECOND,
    // A large fight is not the script's fault, so each call about one brings steps of its own.
    STEPS_AN_EVENT = 500,
    MOST_GRANTED = 4 * STEPS_A_TICK,
};

// One entry into Lua.
typedef struct Visit {
    int hook; // zero to start the script
    const json_t *argument;
    Error place; // where the function begins, in case no better line can be found
} Visit;

static int set_up(lua_State *lua) {
    static const char *const CHUNKS[] = {
#include "lua_chunks.inc"
    };
    lua_newtable(lua);
    sandbox_add_natives(lua);
    api_add_natives(lua);
    static const char *const SHARED[] = {CALLBACKS, GLOBALS};
    for (int i = 0; i < COUNT_OF(SHARED); i++) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, SHARED[i]);
        lua_setfield(lua, -2, SHARED[i]);
    }
    for (int i = 0; i < COUNT_OF(CHUNKS); i++) {
        source_compile(lua, "=" OWN_CHUNK, text_bytes(CHUNKS[i]));
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
    return 0;
}

static int enter(lua_State *lua) {
    Visit *visit = lua_touserdata(lua, 1);
    if (visit->hook == 0) {
        sandbox_load_file(lua, script_of(lua)->file);
        lua_call(lua, 0, 0);
        return 0;
    }
    lua_getfield(lua, LUA_REGISTRYINDEX, CALLBACKS);
    if (lua_rawgeti(lua, -1, visit->hook) != LUA_TFUNCTION) {
        return 0;
    }
    lua_Debug about;
    lua_pushvalue(lua, -1);
    if (lua_getinfo(lua, ">S", &about) && about.source[0] == '@') {
        error_format(&visit->place, "%s:%d", about.source + 1, about.linedefined);
    }
    values_push(lua, visit->argument);
    lua_call(lua, 1, 0);
    return 0;
}

// The innermost line that is the author's.
static void find_place(lua_State *thread, Error *place) {
    lua_Debug frame;
    for (int level = 0; level < 64 && lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sl", &frame) && frame.source[0] == '@') {
            error_format(place, "%s:%d", frame.source + 1, frame.currentline);
            return;
        }
    }
}

static void report_failure(Script *script, Visit *visit) {
    const char *text = script->budget.overrun ? script->budget.overrun
                       : lua_type(script->thread, -1) == LUA_TSTRING
                           ? lua_tostring(script->thread, -1)
                           : "an error that is not text";
    if (strncmp(text, OWN_CHUNK ":", strlen(OWN_CHUNK ":")) == 0 && strchr(text, ' ')) {
        text = strchr(text, ' ') + 1;
    }
    const char *extension = strstr(text, ".lua:");
    bool has_place = extension && extension < text + MAX_LABEL_BYTES && extension[5] >= '0' &&
                     extension[5] <= '9';
    if (!visit->place.text[0]) {
        error_format(&visit->place, "%s.lua", script->file->name);
    }
    find_place(script->thread, &visit->place);
    Error line;
    error_format(&line, "%s%s%s%s", has_place ? "" : visit->place.text, has_place ? "" : ": ", text,
                 !script->budget.overrun            ? ""
                 : script->overruns < MOST_OVERRUNS ? "; that function is not called again"
                                                    : "; the script is stopped");
    script->complaints_left += script->budget.overrun != NULL; // these are few, and always told
    script_complain(script, line.text);
}

// False if it overran, after which the rest of the tick has a new budget.
static bool run(Script *script, int hook, const json_t *argument) {
    Visit visit;
    visit.hook = hook;
    visit.argument = argument;
    visit.place.text[0] = '\0';
    lua_pushcfunction(script->thread, enter);
    lua_pushlightuserdata(script->thread, &visit);
    int results;
    int status = lua_resume(script->thread, script->lua, 1, &results);
    if (status == LUA_OK) {
        return true;
    }
    Budget *budget = &script->budget;
    budget->overrun =
        status == LUA_ERRMEM && !budget->overrun ? budget_explain_memory(budget) : budget->overrun;
    bool has_overrun = budget->overrun != NULL;
    script->overruns += has_overrun;
    report_failure(script, &visit);
    lua_resetthread(script->thread);
    lua_settop(script->thread, 0);
    script->thread = lua_tothread(script->lua, 1 + int_min(script->overruns, MOST_OVERRUNS));
    budget_renew(script->thread, has_overrun ? STEPS_A_TICK : budget->steps_left);
    return !has_overrun;
}

static bool is_stopped(const Script *script) {
    return script->overruns >= MOST_OVERRUNS;
}

static void call_back(Script *script, Hook *hook, const json_t *argument) {
    bool is_last = hook->topic == TOPIC_TIME ? hook->period == 0
                                             : hook->topic == FIRST_CUE_TOPIC + CUE_SETTLED;
    script->budget.steps_left -= 20;
    if (!run(script, hook->id, argument) || is_last) {
        hooks_drop(script, hook);
    }
}

// A handler that is added meanwhile hears only of later ones.
static void deliver(Script *script, Happening happening, int64_t *grant) {
    int count = script->hook_count;
    script->budget.steps_left -= count / 16;
    for (Hook *hook = script->hooks; hook < script->hooks + count && !is_stopped(script); hook++) {
        if (hook->id && hook->topic == happening.topic && hook->number == happening.number) {
            int64_t extra =
                happening.is_its_own_doing || *grant < STEPS_AN_EVENT ? 0 : STEPS_AN_EVENT;
            *grant -= extra;
            script->budget.steps_left += extra;
            call_back(script, hook, happening.details);
        }
    }
    json_decref(happening.details);
}

static void deliver_all(Script *script, Happenings *happenings, int64_t *grant) {
    for (Happening happening;
         !is_stopped(script) && happenings_next(script, happenings, &happening);) {
        deliver(script, happening, grant);
    }
}

static void step(void *context) {
    Script *script = context;
    Happenings happenings = happenings_begin(script);
    int64_t grant = MOST_GRANTED;
    budget_renew(script->thread, STEPS_A_TICK);
    if (script->age % TICKS_A_COMPLAINT == 0) {
        script->complaints_left = int_min(script->complaints_left + 1, COMPLAINT_BURST);
    }
    if (script->age == 0) {
        run(script, 0, NULL);
    }
    deliver_all(script, &happenings, &grant);
    for (Hook *hook = script->hooks;
         hook < script->hooks + script->hook_count && !is_stopped(script); hook++) {
        if (hook->id && hook->topic == TOPIC_TIME && hook->number <= script->age) {
            hook->number += hook->period;
            call_back(script, hook, NULL);
        }
    }
    deliver_all(script, &happenings, &grant);
    hooks_tidy(script);
    script->age++;
}

static void *open_script(World *world, int map) {
    Script *script = ALLOC(Script, 1);
    script->world = world;
    script->map = map;
    script->file = atlas_find_script(world->desc.atlas, world->desc.atlas->maps[map].name);
    script->hooks = ALLOC(Hook, 2 * MAX_HOOKS);
    script->complaints_left = COMPLAINT_BURST;
    script->lua = budget_open(&script->budget);
    lua_pushcfunction(script->lua, set_up);
    lua_call(script->lua, 0, 0);
    // A thread that a hook has thrown out of never calls hooks again, so each overrun needs a new
    // one. They are made now, while there is memory, and stay alive on the first stack.
    for (int i = 0; i <= MOST_OVERRUNS; i++) {
        lua_newthread(script->lua);
    }
    script->thread = lua_tothread(script->lua, 1);
    return script;
}

static void close_script(void *context) {
    Script *script = context;
    lua_close(script->lua);
    json_decref(script->held);
    buffer_free(&script->scratch);
    FREE_ALL(script->hooks, script);
}

const Director *run_director(void) {
    static const Director DIRECTOR = {open_script, step, close_script};
    return &DIRECTOR;
}
