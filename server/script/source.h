// Compiling text, and never bytecode.
//
// Two of Lua's operators would not repeat: `^` is the C library's pow, and `#` of a list with holes
// depends on how the table happens to be laid out. So `a ^ b` is compiled as `a ^ false ^ b`, and
// `#t` as `true ^ t`. Both bind as before, and reach the metamethod that lua/library.lua gives to
// booleans. Lua has no hook for `^` of two numbers or for `#` of a plain table, and to write either
// as a call would take a parser, to find where its operands end.
#pragma once

#include "server/script/budget.h"
#include "server/world/atlas.h"

// Of text that compiles: all its short strings, and those of them that `require` is called with.
void source_list_quotes(Bytes text, Flags *quotes, Flags *required);

// Both push the chunk, or raise an error.
void source_compile(lua_State *lua, const char *chunk_name, Bytes text);
void source_compile_file(lua_State *lua, const ScriptFile *file);
