// Lua's values as JSON, and back. The API works on JSON alone, so no Lua error can jump out of it
// with the world half changed.
#pragma once

#include "server/script/state.h"

enum {
    MAX_VALUE_PARTS = MAX_CLIENTS + 1024 // in one argument, which may list every player
};

// NULL unless it is made of finite numbers, UTF-8, booleans, lists and tables with text for keys.
// Counts its parts off `*room`, and raises no error. An empty table gives an object.
json_t *values_to_json(lua_State *lua, int index, int *room);

// What it has that made that fail.
const char *values_explain(lua_State *lua, int index);

// It may raise an error.
void values_push(lua_State *lua, const json_t *value);

// Scripts ask for soldiers more than for all else, so a result of one of the API's types that have
// any gives only their ids. This makes tables of those, in the value on top, and may raise an
// error.
void values_fill_in_soldiers(lua_State *lua, const char *type, const Sim *sim);
