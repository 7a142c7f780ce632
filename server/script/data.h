// Plain data, which can be saved: `sortie.state`, and saved values that are tables.
//
// It is JSON. A table whose keys are 1 to n is a list. In any other, the key 5 is "#5", and one
// that starts with # is given another. {"#": 1} and {"#": -1} are the infinities.
#pragma once

#include "server/script/state.h"

enum {
    MAX_STATE_BYTES = 256 << 10, // counting 8 for each key and each value, and any text
};

// NULL if it is not plain data; the error then goes on from its name. It raises no Lua error.
json_t *data_from_lua(lua_State *lua, int index, Error *error);
void data_push(lua_State *lua, const json_t *value); // may raise one

// Adds `state`, which gives `sortie.state` or replaces it, to the table on top of the stack.
void data_add_natives(lua_State *lua);

// Before the script starts: gives it the state that its map was saved with, if any.
void data_resume(lua_State *lua);

// Each tells the author if the state cannot be saved. The first is for after a function has run.
void data_check_if_used(Script *script);
void data_check(Script *script);

// NULL if the script has never used it, or it cannot be saved.
json_t *data_of_state(Script *script, Error *error);
