// Compiling text, and never bytecode.
//
// Two of Lua's operators would not repeat: `^` is the C library's pow, and `#` of a list with holes
// depends on how the table happens to be laid out. So `a ^ b` is compiled as `a ^ false ^ b`, and
// `#t` as `true ^ t`. Both bind as before, and reach the metamethod that lua/library.lua gives to
// booleans.
#pragma once

#include "server/script/budget.h"
#include "server/world/atlas.h"

// Of text that compiles: all its short strings, and those of them that `require` is called with.
void source_list_quotes(Bytes text, Flags *quotes, Flags *required);

// Both push the chunk, or raise an error.
void source_compile(lua_State *lua, const char *chunk_name, Bytes text);
void source_compile_file(lua_State *lua, const ScriptFile *file);
