#include "server/script/sandbox.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/guess.h"
#include "common/base/hash.h"
#include "server/script/source.h"

enum {
    STEPS_A_KEY = 8,
    BLOCK_BYTES_A_STEP = 512,
};

// In the order that they sort in.
typedef enum KeySort {
    KEY_BOOLEAN,
    KEY_INTEGER,
    KEY_FLOAT,
    KEY_STRING,
} KeySort;

typedef struct Key {
    KeySort sort;
    uint32_t size;
    union {
        lua_Integer integer;
        lua_Number number;
        const char *text;
    };
} Key;

static Key key_at(lua_State *lua, int index) {
    size_t size = 0;
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return (Key){KEY_BOOLEAN, .integer = lua_toboolean(lua, index)};
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? (Key){KEY_INTEGER, .integer = lua_tointeger(lua, index)}
                                         : (Key){KEY_FLOAT, .number = lua_tonumber(lua, index)};
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, index, &size);
        return (Key){KEY_STRING, (uint32_t)size, .text = text};
    }
    default:
        return (Key){KEY_STRING, .text = NULL};
    }
}

static void push_key(lua_State *lua, Key key) {
    if (key.sort == KEY_STRING) {
        lua_pushlstring(lua, key.text, key.size);
    } else if (key.sort == KEY_FLOAT) {
        lua_pushnumber(lua, key.number);
    } else if (key.sort == KEY_INTEGER) {
        lua_pushinteger(lua, key.integer);
    } else {
        lua_pushboolean(lua, key.integer != 0);
    }
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const Key *a = first;
    const Key *b = second;
    if (a->sort == KEY_STRING && b->sort == KEY_STRING) {
        int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
        return order ? order : COMPARE(a->size, b->size);
    }
    if (a->sort == b->sort) {
        return a->sort == KEY_FLOAT ? COMPARE(a->number, b->number)
                                    : COMPARE(a->integer, b->integer);
    }
    bool are_numbers = a->sort != KEY_BOOLEAN && b->sort != KEY_BOOLEAN && a->sort != KEY_STRING &&
                       b->sort != KEY_STRING;
    int order = !are_numbers           ? 0
                : a->sort == KEY_FLOAT ? COMPARE(a->number, (lua_Number)b->integer)
                                       : COMPARE((lua_Number)a->integer, b->number);
    return order ? order : COMPARE(a->sort, b->sort);
}

// Checks that the first argument is a table whose keys have an order, and charges for going through
// it. It may be mostly empty places, as many as the largest table has ever had.
static size_t count_keys(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    int64_t steps = (int64_t)budget_of(lua)->largest_block / BLOCK_BYTES_A_STEP;
    size_t count = 0;
    bool have_order = true;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), count++) {
        Key key = key_at(lua, -2);
        have_order &= key.sort != KEY_STRING || key.text;
        steps += STEPS_A_KEY + key.size / 8;
    }
    budget_charge(lua, steps);
    if (!have_order) {
        luaL_error(lua,
                   "a table whose keys are tables or functions has no order to go through it in");
    }
    return count;
}

static int sorted_keys(lua_State *lua) {
    size_t count = count_keys(lua);
    Key *keys = lua_newuserdatauv(lua, count * sizeof(Key), 0);
    lua_pushnil(lua);
    for (size_t i = 0; i < count && lua_next(lua, 1); i++, lua_pop(lua, 1)) {
        keys[i] = key_at(lua, -2);
    }
    qsort(keys, count, sizeof(Key), compare_keys);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_key(lua, keys[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int next_in_order(lua_State *lua) {
    lua_settop(lua, 2);
    count_keys(lua);
    Key after = key_at(lua, 2);
    luaL_argcheck(lua, lua_isnil(lua, 2) || after.sort != KEY_STRING || after.text, 2,
                  "this is no key");
    Key least;
    bool found = false;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        Key key = key_at(lua, -2);
        if ((lua_isnil(lua, 2) || compare_keys(&key, &after) > 0) &&
            (!found || compare_keys(&key, &least) < 0)) {
            least = key;
            found = true;
        }
    }
    if (!found) {
        lua_pushnil(lua);
        return 1;
    }
    push_key(lua, least);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

static bool has_item(lua_State *lua, lua_Integer index) {
    bool has = lua_rawgeti(lua, 1, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

// A border of a table that depends only on what it holds.
static int raw_length(lua_State *lua) {
    if (!lua_istable(lua, 1)) {
        return lua_type(lua, 1) == LUA_TSTRING
                   ? (lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1)), 1)
                   : luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, 1));
    }
    lua_Integer low = 0;
    lua_Integer high = 1;
    for (; high < INT32_MAX && has_item(lua, high); high *= 2) {
        low = high;
    }
    while (high - low > 1) {
        lua_Integer middle = (low + high) / 2;
        *(has_item(lua, middle) ? &low : &high) = middle;
    }
    lua_pushinteger(lua, low);
    return 1;
}

// Running out of memory is an overrun too: when it happens is the collector's doing.
static int protected_call(lua_State *lua) {
    luaL_checkany(lua, 1);
    budget_charge(lua, 10);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    if (status == LUA_ERRMEM || budget_of(lua)->overrun) {
        return budget_overrun(lua, budget_explain_memory(budget_of(lua)));
    }
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static int set_any_metatable(lua_State *lua) {
    lua_settop(lua, 2);
    lua_setmetatable(lua, 1);
    return 1;
}

static int charge(lua_State *lua) {
    lua_Number steps = luaL_checknumber(lua, 1);
    budget_charge(lua, steps > 0 ? (int64_t)(steps < 1e12 ? steps : 1e12) : 0);
    return 0;
}

static int report(lua_State *lua) {
    Error line;
    error_format(&line, "%s.lua says: %s", script_of(lua)->file->name, luaL_checkstring(lua, 1));
    budget_charge(lua, 100);
    script_complain(script_of(lua), line.text);
    return 0;
}

void sandbox_load_file(lua_State *lua, const ScriptFile *file) {
    budget_charge(lua, (int64_t)file->text.size / 4);
    source_compile_file(lua, file);
    lua_getfield(lua, LUA_REGISTRYINDEX, GLOBALS);
    lua_setupvalue(lua, -2, 1);
}

static int name_module(lua_State *lua) {
    const Atlas *atlas = script_of(lua)->world->desc.atlas;
    budget_charge(lua, 100 + atlas->script_count);
    const ScriptFile *file = atlas_find_module(atlas, luaL_checkstring(lua, 1));
    if (file) {
        lua_pushstring(lua, file->name);
    }
    return 1;
}

static int load_module(lua_State *lua) {
    const Atlas *atlas = script_of(lua)->world->desc.atlas;
    Guess guess = {.typed = luaL_checkstring(lua, 1)};
    budget_charge(lua, 1000 + 10 * atlas->script_count);
    const ScriptFile *file = atlas_find_script(atlas, guess.typed);
    if (!file) {
        for (int i = 0; i < atlas->script_count; i++) {
            guess_consider(&guess, atlas->scripts[i].name);
        }
        return luaL_error(lua, "there is no %s.lua in the world's folder%s", guess.typed,
                          guess_hint(&guess).text);
    }
    sandbox_load_file(lua, file);
    return 1;
}

void sandbox_add_natives(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"sorted_keys", sorted_keys},
                                         {"next", next_in_order},
                                         {"raw_length", raw_length},
                                         {"pcall", protected_call},
                                         {"set_metatable", set_any_metatable},
                                         {"charge", charge},
                                         {"report", report},
                                         {"module_name", name_module},
                                         {"load", load_module},
                                         {NULL, NULL}};
    static const luaL_Reg LIBRARIES[] = {{"base", luaopen_base},
                                         {"string", luaopen_string},
                                         {"table", luaopen_table},
                                         {"math", luaopen_math},
                                         {"utf8", luaopen_utf8}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
    for (int i = 0; i < COUNT_OF(LIBRARIES); i++) {
        lua_pushcfunction(lua, LIBRARIES[i].func);
        lua_call(lua, 0, 1);
        lua_setfield(lua, -2, LIBRARIES[i].name);
    }
    const Script *script = script_of(lua);
    uint64_t seed =
        hash_word(hash_text(hash_word(HASH_START, script->world->desc.seed), script->file->name),
                  script->world->tick);
    lua_pushinteger(lua, (lua_Integer)(seed >> 1));
    lua_setfield(lua, -2, "seed");
}
