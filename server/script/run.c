#include "server/script/run.h"

#include <lauxlib.h>
#include <string.h>

#include "common/base/text.h"
#include "server/script/api.h"
#include "server/script/data.h"
#include "server/script/happenings.h"
#include "server/script/hooks.h"
#include "server/script/maths.h"
#include "server/script/sandbox.h"
#include "server/script/source.h"
#include "server/script/values.h"
#include "server/world/claims.h"

#define OWN_CHUNK "sortie" // what errors call the engine's own Lua

enum {
    MOST_OVERRUNS = 3,
    COMPLAINT_BURST = 50,
    TICKS_A_COMPLAINT = 10 * TICKS_PER_SECOND,
    STEPS_A_TICK = 1000000, // after which no further function is begun
    // A large fight is not the script's fault, so each call about one brings steps of its own.
    STEPS_AN_EVENT = 500,
    MOST_GRANTED = 4 * STEPS_A_TICK,
    STEPS_A_VISIT = 100,
    LONGEST_CHAIN = 1000, // of handlers that set each other off
    LIBRARY_CHUNKS = 2,   // the first of lua/
    STEPS_ALONE = 50 * STEPS_A_FUNCTION,
    MOST_PARTS_ALONE = 1000000,
};

// One entry into Lua.
typedef struct Visit {
    int hook; // zero to start the script
    const json_t *argument;
    const char *ban; // why it is to be stopped before it begins; or NULL
    Error place;     // where the function begins, in case no better line can be found
} Visit;

// With no map, a script has only what stands in for Lua's own libraries.
static int set_up(lua_State *lua) {
    static const char *const CHUNKS[] = {
#include "lua_chunks.inc"
    };
    lua_newtable(lua);
    sandbox_add_natives(lua);
    maths_add_natives(lua);
    api_add_natives(lua);
    data_add_natives(lua);
    static const char *const SHARED[] = {CALLBACKS, GLOBALS};
    for (int i = 0; i < COUNT_OF(SHARED); i++) {
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, SHARED[i]);
        lua_setfield(lua, -2, SHARED[i]);
    }
    for (int i = 0; i < (script_of(lua)->map == NO_MAP ? LIBRARY_CHUNKS : COUNT_OF(CHUNKS)); i++) {
        source_compile(lua, "=" OWN_CHUNK, text_bytes(CHUNKS[i]));
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
    return 0;
}

// A generated map is played by missions/play.lua, whether or not its own script knows of that.
static void begin_any_mission(lua_State *lua) {
    const Level *level = sim_level(script_sim(script_of(lua)));
    const ScriptFile *file = atlas_find_script(script_of(lua)->world->desc.atlas, "missions/usual");
    if (file && level->object_count > 0 && level_object_get(level->objects, RECIPE_PROPERTY)) {
        sandbox_load_file(lua, file);
        lua_call(lua, 0, 0);
    }
}

static int enter(lua_State *lua) {
    Visit *visit = lua_touserdata(lua, 1);
    if (visit->hook == 0) {
        data_resume(lua);
        sandbox_load_file(lua, script_of(lua)->file);
        lua_call(lua, 0, 0);
        begin_any_mission(lua);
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
    if (visit->ban) {
        budget_overrun(lua, visit->ban);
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

// The rest of the traceback, after the place that find_place gives.
static void add_callers(lua_State *thread, Error *line) {
    lua_Debug frame;
    for (int level = 0, found = 0; level < 64 && found <= 8 && lua_getstack(thread, level, &frame);
         level++) {
        if (lua_getinfo(thread, "Sln", &frame) && frame.source[0] == '@' && found++ > 0) {
            Error so_far = *line;
            error_format(line, "%s; called from %s:%d%s%s", so_far.text, frame.source + 1,
                         frame.currentline, frame.name ? ", in " : "",
                         frame.name ? frame.name : "");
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
    if (!script->budget.overrun) {
        add_callers(script->thread, &line);
    }
    script->complaints_left += script->budget.overrun != NULL; // these are few, and always told
    script_complain(script, line.text);
    script->world->script_errors++;
    if (script->budget.overrun || visit->hook == 0) {
        script_board(script)->stoppage = line;
    }
}

// False if it overran.
static bool run(Script *script, int hook, const json_t *argument, const char *ban) {
    Visit visit;
    visit.hook = hook;
    visit.argument = argument;
    visit.ban = ban;
    visit.place.text[0] = '\0';
    script->visits++;
    budget_renew(script->thread);
    lua_pushcfunction(script->thread, enter);
    lua_pushlightuserdata(script->thread, &visit);
    int results;
    int status = lua_resume(script->thread, script->lua, 1, &results);
    Budget *budget = &script->budget;
    script->backlog.spent +=
        STEPS_A_VISIT + budget->steps_given - (budget->steps_left > 0 ? budget->steps_left : 0);
    data_check_if_used(script);
    if (status == LUA_OK) {
        return true;
    }
    budget->overrun =
        status == LUA_ERRMEM && !budget->overrun ? budget_explain_memory(budget) : budget->overrun;
    script->overruns += budget->overrun != NULL;
    report_failure(script, &visit);
    lua_resetthread(script->thread);
    lua_settop(script->thread, 0);
    script->thread = lua_tothread(script->lua, 1 + int_min(script->overruns, MOST_OVERRUNS));
    return !budget->overrun;
}

static int enter_alone(lua_State *lua) {
    const json_t *argument = lua_touserdata(lua, 1);
    sandbox_load_file(lua, script_of(lua)->file);
    lua_call(lua, 0, 1);
    data_push(lua, argument);
    lua_call(lua, 1, 1);
    return 1;
}

json_t *run_alone(const Atlas *atlas, const ScriptFile *file, const json_t *argument,
                  Error *error) {
    World *world = ALLOC(World, 1);
    world->desc.atlas = atlas;
    Script script = {.world = world, .map = NO_MAP, .file = file};
    lua_State *lua = budget_open(&script.budget);
    lua_pushcfunction(lua, set_up);
    lua_call(lua, 0, 0);
    budget_renew(lua);
    budget_grant(&script.budget, STEPS_ALONE - STEPS_A_FUNCTION);
    lua_pushcfunction(lua, enter_alone);
    lua_pushlightuserdata(lua, (void *)argument);
    int status = lua_pcall(lua, 1, 1, 0);
    json_t *result = status == LUA_OK ? values_to_json(lua, 1, &(int){MOST_PARTS_ALONE}) : NULL;
    if (!result) {
        error_format(error, "%s",
                     status == LUA_OK ? "what it made is not plain data"
                     : status == LUA_ERRMEM || script.budget.overrun
                         ? "it is over the limit of 50,000,000 steps, or of a script's memory"
                     : lua_isstring(lua, 1) ? lua_tostring(lua, 1)
                                            : "an error that is not text");
    }
    lua_close(lua);
    free(world);
    return result;
}

static bool is_stopped(const Script *script) {
    return script->overruns >= MOST_OVERRUNS;
}

static void call_back(Script *script, Hook *hook, const json_t *argument, const char *ban) {
    bool is_last = hook->topic == TOPIC_TIME ? hook->period == 0
                                             : hook->topic == FIRST_SCRIPT_TOPIC + SCRIPT_SETTLED;
    int64_t before = script->backlog.spent;
    hook->is_in_backlog = false;
    if (!run(script, hook->id, argument, ban) || is_last) {
        hooks_drop(script, hook);
    }
    hook->spent += script->backlog.spent - before;
}

// One tick's share of the work.
typedef struct Shift {
    Happenings happenings;
    int64_t ends;  // when the backlog has spent this much
    int64_t grant; // by which a fight may yet put that off
} Shift;

// Whatever is begun has half of each limit to itself.
static bool may_go_on(const Script *script, const Shift *shift) {
    int seats = script->world->desc.max_squads;
    return !is_stopped(script) && script->backlog.spent < shift->ends &&
           2 * claims_room(script->world) > world_most_claims(seats) &&
           2 * script_board(script)->announcement_count < world_most_announcements(seats) &&
           2 * script->hook_count < 3 * script->most_hooks;
}

// The next that is to hear of it, or NULL. A handler that is added meanwhile hears only of later
// ones, and nobody hears of a player whose number has since gone to another.
static Hook *next_listener(Script *script, Happening *happening) {
    const Member *member =
        happening->squad == NO_SQUAD ? NULL : &script->world->members[happening->squad];
    if (script->listeners[happening->topic] == 0 ||
        (member && member->present && member->account != happening->account)) {
        return NULL;
    }
    happening->newest = happening->newest ? happening->newest : script->last_serial;
    Hook *first = hooks_after(script, happening->told);
    Hook *end = hooks_after(script, happening->newest);
    Hook *hook = first;
    while (hook < end && !(hook->id && hook->topic == happening->topic &&
                           (hook->topic == TOPIC_TIME || hook->number == happening->number))) {
        hook++;
    }
    script->backlog.spent += (hook - first) / 16;
    happening->told = hook < end ? hook->serial : happening->newest;
    return hook < end ? hook : NULL;
}

static void work(Script *script, Shift *shift) {
    for (Happening *oldest;
         (oldest = backlog_oldest(&script->backlog)) && may_go_on(script, shift);) {
        Hook *hook = next_listener(script, oldest);
        if (!hook) {
            backlog_drop_oldest(&script->backlog);
            continue;
        }
        int64_t extra =
            oldest->is_its_own_doing || shift->grant < STEPS_AN_EVENT ? 0 : STEPS_AN_EVENT;
        shift->grant -= extra;
        shift->ends += extra;
        call_back(script, hook, oldest->details,
                  oldest->depth < LONGEST_CHAIN
                      ? NULL
                      : "handlers have set each other off over the limit of 1,000 times in a row");
        if (script->calls_again) {
            script->calls_again = false;
            hook->is_in_backlog = true;
            oldest->told = hook->serial - 1;
        }
        happenings_collect(script, &shift->happenings, oldest->depth + 1);
    }
}

static void ring_timers(Script *script) {
    for (Hook *hook = script->hooks; hook < script->hooks + script->hook_count; hook++) {
        if (hook->id && hook->topic == TOPIC_TIME && hook->number <= script->age &&
            !hook->is_in_backlog) {
            hook->number += hook->period;
            hook->is_in_backlog = true;
            backlog_add(&script->backlog,
                        (Happening){TOPIC_TIME, .is_its_own_doing = true, .squad = NO_SQUAD,
                                    .told = hook->serial - 1, .newest = hook->serial});
        }
    }
}

// A script that can never catch up loses whichever function has taken the most of its time.
static void review_backlog(Script *script) {
    const Backlog *backlog = &script->backlog;
    bool is_hopeless = backlog_is_hopeless(backlog);
    Hook *hog = NULL;
    for (Hook *hook = script->hooks; hook < script->hooks + script->hook_count; hook++) {
        hook->spent = backlog_oldest(backlog) ? hook->spent : 0;
        hog = is_hopeless && hook->id && (!hog || hook->spent > hog->spent) ? hook : hog;
    }
    if (hog) {
        call_back(script, hog, NULL, "it is too slow to keep up with what happens");
        for (int i = backlog->first; i < backlog->end; i++) {
            backlog->all[i].since = backlog->spent;
        }
    }
    bool is_behind = false;
    for (int i = backlog->first; !is_behind && i < backlog->end; i++) {
        is_behind = backlog->all[i].topic != TOPIC_TIME;
    }
    script_board(script)->is_behind = is_behind && !is_stopped(script);
}

static void step(void *context) {
    Script *script = context;
    if (is_stopped(script)) {
        return;
    }
    Shift shift = {happenings_begin(script), script->backlog.spent + STEPS_A_TICK, MOST_GRANTED};
    if (script->age % TICKS_A_COMPLAINT == 0) {
        script->complaints_left = int_min(script->complaints_left + 1, COMPLAINT_BURST);
    }
    if (!script->has_begun) {
        script->has_begun = true;
        run(script, 0, NULL, NULL);
    }
    happenings_collect(script, &shift.happenings, 0);
    work(script, &shift);
    ring_timers(script);
    work(script, &shift);
    review_backlog(script);
    hooks_tidy(script);
    if ((script->age + script->map) % TICKS_PER_SECOND == 0) {
        data_check(script);
    }
    script->age++;
}

static void *open_script(World *world, int map) {
    Script *script = ALLOC(Script, 1);
    script->world = world;
    script->map = map;
    script->age = world->places[map].board->saved_age;
    script->file = atlas_find_script(world->desc.atlas, world->desc.atlas->maps[map].name);
    script->most_hooks = MAX_HOOKS + HOOKS_A_PLAYER * int_max(0, world->desc.max_squads - 1);
    script->hooks = ALLOC(Hook, 2 * script->most_hooks);
    script->attended = ALLOC(int64_t, world->desc.max_squads);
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
    lua_checkstack(script->lua, 100); // so that reading its state for the save changes nothing
    return script;
}

static void close_script(void *context) {
    Script *script = context;
    lua_close(script->lua);
    json_decref(script->held);
    buffer_free(&script->scratch);
    backlog_free(&script->backlog);
    FREE_ALL(script->hooks, script->attended, script);
}

const Director *run_director(void) {
    static const Director DIRECTOR = {open_script, step, close_script};
    return &DIRECTOR;
}
