// What the table `sortie` offers. The same rows drive the calls, the manual's reference and the
// language server's definitions.
#pragma once

#include "server/script/api/call.h"

// NULL past the last.
const ApiSection *api_section(int index);

typedef struct Parameter {
    char name[32], type[64];
    bool is_optional;
} Parameter;

// Takes the next off a row's list.
bool api_next_parameter(const char **parameters, Parameter *parameter);

// To the table on top of the stack: `sortie`, and beside it the rows that are not public.
void api_add_natives(lua_State *lua);
