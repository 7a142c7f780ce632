#include "server/script/values.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/codec/json_form.h"

enum {
    DEEPEST = 8,
    STEPS_A_SOLDIER = 44, // as for so many values
};

static json_t *convert(lua_State *lua, int index, int depth, int *room);

static const char *plain_string(lua_State *lua, int index) {
    size_t size = 0;
    const char *text =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    return text && strlen(text) == size ? text : NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Lua's own order differs from run to run, and could show in which fault is found first.
static json_t *in_order_of_key(json_t *object) {
    const char **keys = ALLOC(const char *, json_object_size(object) + 1);
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        keys[count++] = json_object_iter_key(at);
    }
    qsort((void *)keys, count, sizeof *keys, compare_names);
    json_t *sorted = json_object();
    for (size_t i = 0; i < count; i++) {
        json_object_set(sorted, keys[i], json_object_get(object, keys[i]));
    }
    free((void *)keys);
    json_decref(object);
    return sorted;
}

// NOLINTNEXTLINE(misc-no-recursion): to a bounded depth
static json_t *convert_table(lua_State *lua, int table, int depth, int *room) {
    int top = lua_gettop(lua);
    json_t *list = json_array();
    json_t *object = json_object();
    bool ok = depth < DEEPEST && lua_checkstack(lua, 3);
    for (int i = 1; ok && lua_rawgeti(lua, table, i) != LUA_TNIL; i++, lua_pop(lua, 1)) {
        ok = json_array_append_new(list, convert(lua, top + 1, depth + 1, room)) == 0;
    }
    for (size_t seen = 1; ok && lua_next(lua, table); seen++, lua_pop(lua, 1)) {
        ok = json_array_size(list) > 0
                 ? seen <= json_array_size(list)
                 : json_object_set_new(object, plain_string(lua, top + 1),
                                       convert(lua, top + 2, depth + 1, room)) == 0;
    }
    lua_settop(lua, top);
    json_t *result = !ok                         ? NULL
                     : json_array_size(list) > 0 ? json_incref(list)
                                                 : in_order_of_key(json_incref(object));
    json_decref(list);
    json_decref(object);
    return result;
}

static json_t *convert(lua_State *lua, int index, int depth, int *room) {
    switch (--*room < 0 ? LUA_TNONE : lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return json_boolean(lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? json_integer(lua_tointeger(lua, index))
                                         : json_real(lua_tonumber(lua, index));
    case LUA_TSTRING:
        *room -= (int)(lua_rawlen(lua, index) / 256);
        return json_string(plain_string(lua, index));
    case LUA_TTABLE:
        return convert_table(lua, index, depth, room);
    default:
        return NULL;
    }
}

json_t *values_to_json(lua_State *lua, int index, int *room) {
    json_t *value = convert(lua, index, 0, room);
    if (*room < 0) {
        json_decref(value);
        return NULL;
    }
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion): to a bounded depth
static const char *find_fault(lua_State *lua, int index, int depth, int *room) {
    if (!lua_istable(lua, index)) {
        json_t *value = convert(lua, index, depth, room);
        json_decref(value);
        return value || *room < 0                    ? NULL
               : lua_type(lua, index) == LUA_TSTRING ? "text that is not UTF-8, or has a zero byte"
               : lua_isnumber(lua, index)            ? "a number that is not finite"
                                                     : "a function";
    }
    if (depth == DEEPEST || !lua_checkstack(lua, 3)) {
        return "tables nested over 8 deep";
    }
    int top = lua_gettop(lua);
    const char *fault = NULL;
    lua_Integer names = 0;
    lua_Integer others = 0;
    for (lua_pushnil(lua); --*room >= 0 && lua_next(lua, index); lua_pop(lua, 1)) {
        *(lua_type(lua, top + 1) == LUA_TSTRING ? &names : &others) += 1;
        const char *found = find_fault(lua, top + 2, depth + 1, room);
        fault = found && (!fault || strcmp(found, fault) < 0) ? found : fault; // in any order
    }
    lua_settop(lua, top);
    for (lua_Integer i = 1; !fault && i <= others; i++, lua_pop(lua, 1)) {
        fault = lua_rawgeti(lua, index, i) == LUA_TNIL ? "a list with a nil in it" : NULL;
    }
    return fault ? fault : names && others ? "a table that is both a list and one of names" : NULL;
}

const char *values_explain(lua_State *lua, int index) {
    int room = 2 * MAX_VALUE_PARTS;
    const char *fault = find_fault(lua, index, 0, &room);
    return fault && room >= 0 ? fault : "over the limit of 5,024 parts";
}

void values_push(lua_State *lua, const json_t *value) {
    luaL_checkstack(lua, 3, NULL);
    budget_charge(lua, 4);
    if (json_is_array(value)) {
        lua_createtable(lua, (int)json_array_size(value), 0);
        for (size_t i = 0; i < json_array_size(value); i++) {
            values_push(lua, json_array_get(value, i));
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (json_is_object(value)) {
        lua_createtable(lua, 0, (int)json_object_size(value));
        const char *key;
        json_t *member;
        json_object_foreach((json_t *)value, key, member) {
            values_push(lua, member);
            lua_setfield(lua, -2, key);
        }
    } else if (json_is_string(value)) {
        lua_pushstring(lua, json_string_value(value));
    } else if (json_is_integer(value)) {
        lua_pushinteger(lua, json_integer_value(value));
    } else if (json_is_real(value)) {
        lua_pushnumber(lua, json_real_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(lua, json_is_true(value));
    } else {
        lua_pushnil(lua);
    }
}

static void set_integer(lua_State *lua, const char *key, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_number(lua_State *lua, const char *key, double value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, key);
}

// In place of the id on top of the stack.
static void fill_in_soldier(lua_State *lua, const Sim *sim) {
    BodyReport body;
    luaL_checkstack(lua, 3, NULL);
    budget_charge(lua, STEPS_A_SOLDIER);
    sim_report_body(sim, (EntityId)lua_tointeger(lua, -1), &body);
    lua_pop(lua, 1);
    lua_createtable(lua, 0, 9);
    set_integer(lua, "id", body.id);
    set_integer(lua, "squad", body.squad);
    set_integer(lua, "team", body.team);
    set_integer(lua, "hp", body.hp);
    set_integer(lua, "max_hp", (int)body.unit->hp);
    set_number(lua, "speed", body.unit->speed);
    if (body.bleeding > 0) {
        set_number(lua, "bleeding", float_briefly(body.bleeding));
    }
    if (body.carrier) {
        set_integer(lua, "carrier", body.carrier);
    }
    lua_pushstring(lua, body.unit->name);
    lua_setfield(lua, -2, "unit");
    lua_pushboolean(lua, body.is_dead);
    lua_setfield(lua, -2, "dead");
    lua_createtable(lua, 2, 0);
    for (int axis = 1; axis <= 2; axis++) {
        lua_pushnumber(lua, float_briefly(axis == 1 ? body.at.x : body.at.y));
        lua_rawseti(lua, -2, axis);
    }
    lua_setfield(lua, -2, "at");
}

static void fill_in_list(lua_State *lua, const Sim *sim) {
    for (int i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; i++) {
        fill_in_soldier(lua, sim);
        lua_rawseti(lua, -2, i);
    }
    lua_pop(lua, 1);
}

void values_fill_in_soldiers(lua_State *lua, const char *type, const Sim *sim) {
    if (lua_isnil(lua, -1)) {
        return;
    }
    if (strcmp(type, "Soldier?") == 0) {
        fill_in_soldier(lua, sim);
    } else if (strcmp(type, "Soldier[]") == 0) {
        fill_in_list(lua, sim);
    } else if (strcmp(type, "Squad?") == 0) {
        lua_getfield(lua, -1, "soldiers");
        fill_in_list(lua, sim);
        lua_pop(lua, 1);
    }
}
