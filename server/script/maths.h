// Powers, logarithms and sines. Each C library has its own last bit for these, so they come from
// MPFR, which gives the nearest number to the true answer on every machine.
#pragma once

#include <lua.h>

// To the table at the top of the stack, as `exact`.
void maths_add_natives(lua_State *lua);
