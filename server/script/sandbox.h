// The few functions that lua/library.lua cannot write for itself.
#pragma once

#include "server/script/state.h"

// Adds them, and Lua's own libraries, to the table on top of the stack. No script sees that table.
void sandbox_add_natives(lua_State *lua);

// Pushes the chunk of one of the world's files, with the script's globals.
void sandbox_load_file(lua_State *lua, const ScriptFile *file);
