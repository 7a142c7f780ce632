#include "server/script/data.h"

#include "common/base/text.h"
#include "server/script/values.h"

#include <lauxlib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST = 16,
    BYTES_A_PART = 8,
    CHECKED_A_SECOND = 16 << 10, // bytes, at once; past that, a fault is found within the second
};

typedef struct Reading {
    lua_State *lua;
    int room;
    char path[200]; // to what is being read
    const char *fault;
} Reading;

static json_t *fail(Reading *reading, const char *fault) {
    reading->fault = fault;
    return NULL;
}

static json_t *read_text(Reading *reading, int index) {
    size_t size;
    const char *text = lua_tolstring(reading->lua, index, &size);
    json_t *string = strlen(text) == size ? json_string(text) : NULL;
    reading->room -= (int)size;
    return string ? string : fail(reading, "is text that is not UTF-8, or has a zero byte");
}

static json_t *read_key(Reading *reading, int index) {
    lua_State *lua = reading->lua;
    char *end = reading->path + strlen(reading->path);
    size_t room = sizeof reading->path - strlen(reading->path);
    reading->room -= BYTES_A_PART;
    if (lua_isinteger(lua, index)) {
        snprintf(end, room, "[%lld]", lua_tointeger(lua, index));
        return json_sprintf("#%lld", lua_tointeger(lua, index));
    }
    json_t *key = lua_type(lua, index) == LUA_TSTRING ? read_text(reading, index) : NULL;
    if (!key) {
        return fail(reading, "has a key that is neither text nor a whole number");
    }
    snprintf(end, room, ".%s", json_string_value(key));
    if (json_string_value(key)[0] == '#') {
        json_decref(key);
        key = json_sprintf("#%s", lua_tostring(lua, index));
    }
    return key;
}

// Zero unless its keys are 1 to that number.
static lua_Integer length_as_a_list(lua_State *lua, int table) {
    lua_Integer count = 0;
    lua_Integer highest = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), count++) {
        lua_Integer key = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        highest = key < 1 ? LUA_MAXINTEGER : key > highest ? key : highest;
    }
    return highest == count ? count : 0;
}

static json_t *read_value(Reading *reading, int index, int depth);

// NOLINTNEXTLINE(misc-no-recursion): to a bounded depth
static json_t *read_table(Reading *reading, int table, int depth) {
    lua_State *lua = reading->lua;
    if (depth == DEEPEST || !lua_checkstack(lua, 3)) {
        return fail(reading, "is over the limit of 16 tables deep, or holds itself");
    }
    int top = lua_gettop(lua);
    size_t path = strlen(reading->path);
    lua_Integer length = depth == 0 ? 0 : length_as_a_list(lua, table);
    json_t *result = length > 0 ? json_array() : json_object();
    for (lua_Integer i = 0; i < length; i++) {
        json_array_append_new(result, json_null());
    }
    for (lua_pushnil(lua); !reading->fault && lua_next(lua, table); lua_pop(lua, 1)) {
        reading->path[path] = '\0';
        json_t *key = read_key(reading, top + 1);
        json_t *value = key ? read_value(reading, top + 2, depth + 1) : NULL;
        if (length > 0) {
            json_array_set_new(result, (size_t)lua_tointeger(lua, top + 1) - 1, value);
        } else {
            json_object_set_new(result, json_string_value(key), value);
        }
        json_decref(key);
    }
    lua_settop(lua, top);
    if (reading->fault) {
        json_decref(result);
    }
    return reading->fault ? NULL : result;
}

// NOLINTNEXTLINE(misc-no-recursion)
static json_t *read_value(Reading *reading, int index, int depth) {
    lua_State *lua = reading->lua;
    if ((reading->room -= BYTES_A_PART) < 0) {
        reading->path[0] = '\0';
        return fail(reading, "is over the limit of 256 KiB");
    }
    lua_Number number = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : 0;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
               : isnan(number)           ? fail(reading, "is not a number")
               : isinf(number)           ? json_pack("{si}", "#", number > 0 ? 1 : -1)
                                         : json_real(number);
    case LUA_TSTRING:
        return read_text(reading, index);
    case LUA_TTABLE:
        return read_table(reading, index, depth);
    default:
        return fail(reading, "is a function");
    }
}

static json_t *read_all(lua_State *lua, int index, int *size, Error *error) {
    Reading reading = {lua, .room = MAX_STATE_BYTES};
    json_t *value = read_value(&reading, index, 0);
    *size = value ? MAX_STATE_BYTES - reading.room : MAX_STATE_BYTES;
    if (!value) {
        error_format(error, "%s %s", reading.path, reading.fault);
    }
    return value;
}

json_t *data_from_lua(lua_State *lua, int index, Error *error) {
    int size;
    json_t *value = read_all(lua, index, &size, error);
    budget_of(lua)->steps_left -= 2 * size;
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON is read
void data_push(lua_State *lua, const json_t *value) {
    const json_t *infinity = json_object_get(value, "#");
    luaL_checkstack(lua, 3, NULL);
    if (infinity) {
        lua_pushnumber(lua, json_number_value(infinity) * HUGE_VAL);
        return;
    }
    if (!json_is_array(value) && !json_is_object(value)) {
        values_push(lua, value);
        return;
    }
    lua_createtable(lua, (int)json_array_size(value), (int)json_object_size(value));
    for (size_t i = 0; i < json_array_size(value); i++) {
        data_push(lua, json_array_get(value, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    const char *key;
    json_t *member;
    json_object_foreach((json_t *)value, key, member) {
        data_push(lua, member);
        if (key[0] == '#' && key[1] != '#') {
            lua_rawseti(lua, -2, strtoll(key + 1, NULL, 10));
        } else {
            lua_setfield(lua, -2, key + (key[0] == '#'));
        }
    }
}

// The table is in the registry, under the script's address.
static json_t *read_state(Script *script, int *size, Error *error) {
    lua_rawgetp(script->lua, LUA_REGISTRYINDEX, script);
    json_t *state = read_all(script->lua, lua_gettop(script->lua), size, error);
    lua_pop(script->lua, 1);
    return state;
}

json_t *data_of_state(Script *script, Error *error) {
    return script->state.is_used ? read_state(script, &(int){0}, error) : NULL;
}

static void check(Script *script) {
    StateUse *use = &script->state;
    Error fault;
    int size;
    json_t *state = read_state(script, &size, &fault);
    if (!state && !use->is_faulty) {
        Error line;
        error_format(&line, "%s:%d: sortie.state%s, so this map cannot be saved", use->file,
                     use->line, fault.text);
        script_complain(script, line.text);
        script->world->script_errors++;
    }
    use->is_faulty = !state;
    use->is_unchecked = false;
    use->allowance -= size;
    json_decref(state);
}

void data_check_if_used(Script *script) {
    if (script->state.is_unchecked && script->state.allowance > 0) {
        check(script);
    }
}

void data_check(Script *script) {
    if (script->state.is_used) {
        check(script);
    }
    script->state.allowance = CHECKED_A_SECOND;
}

// Whatever is wrong with it by the time that another line reaches for it is the last line's doing.
static int reach_for_state(lua_State *lua) {
    Script *script = script_of(lua);
    lua_Debug frame;
    budget_charge(lua, 10);
    if (lua_gettop(lua) > 0 && !lua_istable(lua, 1)) {
        return luaL_error(lua, "sortie.state must be a table");
    }
    if (lua_getstack(lua, 2, &frame) && lua_getinfo(lua, "Sl", &frame) && frame.source[0] == '@' &&
        frame.currentline != script->state.line) {
        data_check_if_used(script);
        TEXT_COPY(script->state.file, frame.source + 1);
        script->state.line = frame.currentline;
    }
    script->state.is_used = script->state.is_unchecked = true;
    if (lua_gettop(lua) > 0) {
        lua_rawsetp(lua, LUA_REGISTRYINDEX, script);
    }
    lua_rawgetp(lua, LUA_REGISTRYINDEX, script);
    return 1;
}

void data_add_natives(lua_State *lua) {
    lua_pushcfunction(lua, reach_for_state);
    lua_setfield(lua, -2, "state");
    lua_newtable(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, script_of(lua));
}

void data_resume(lua_State *lua) {
    Script *script = script_of(lua);
    const char *saved = script_board(script)->saved_state;
    script->held = saved ? json_loads(saved, 0, NULL) : NULL;
    script->state = (StateUse){.is_used = script->held, .allowance = CHECKED_A_SECOND};
    snprintf(script->state.file, sizeof script->state.file, "%s.lua", script->file->name);
    if (script->held) {
        budget_grant(&script->budget, MAX_STATE_BYTES);
        data_push(lua, script->held);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, script);
    }
}
