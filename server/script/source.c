#include "server/script/source.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

// How many = are in the long bracket that starts there, or -1 if none does.
static int long_bracket(Bytes text, size_t at, uint8_t bracket) {
    size_t end = at + 1;
    if (at >= text.size || text.data[at] != bracket) {
        return -1;
    }
    while (end < text.size && text.data[end] == '=') {
        end++;
    }
    return end < text.size && text.data[end] == bracket ? (int)(end - at - 1) : -1;
}

// The end of the string or comment that starts there, or else of that one byte. The text is known
// to compile.
static size_t end_of_piece(Bytes text, size_t at) {
    uint8_t first = text.data[at];
    bool is_comment = first == '-' && at + 1 < text.size && text.data[at + 1] == '-';
    at += is_comment ? 2 : 0;
    int level = long_bracket(text, at, '[');
    if (level >= 0) {
        while (long_bracket(text, at, ']') != level) {
            at++;
        }
        return at + (size_t)level + 2;
    }
    while (is_comment && at < text.size && text.data[at] != '\n' && text.data[at] != '\r') {
        at++;
    }
    if (first == '"' || first == '\'') {
        for (at++; text.data[at] != first; at++) {
            at += text.data[at] == '\\';
        }
    }
    return at + !is_comment;
}

static Buffer reroute_operators(Bytes text) {
    Buffer out = {0};
    buffer_reserve(&out, text.size + 1);
    for (size_t at = 0, end; at < text.size; at = end) {
        end = end_of_piece(text, at);
        const char *other = text.data[at] == '^'   ? "^false^"
                            : text.data[at] == '#' ? " true^"
                                                   : NULL;
        buffer_append(&out, other ? (const void *)other : text.data + at,
                      other ? strlen(other) : end - at);
    }
    return out;
}

static bool follows_require(Bytes text, size_t at) {
    Bytes before = text_trim((Bytes){text.data, at});
    before = text_trim((Bytes){
        before.data, before.size - (before.size > 0 && before.data[before.size - 1] == '(')});
    size_t length = strlen("require");
    return before.size >= length &&
           memcmp(before.data + before.size - length, "require", length) == 0 &&
           (before.size == length || strchr(" \t\r\n=(,{;", before.data[before.size - length - 1]));
}

void source_list_quotes(Bytes text, Flags *quotes, Flags *required) {
    for (size_t at = 0, end; at < text.size; at = end) {
        end = end_of_piece(text, at);
        if ((text.data[at] == '"' || text.data[at] == '\'') && end - at <= MAX_FLAG_BYTES) {
            char *quote = alloc_text_from((Bytes){text.data + at + 1, end - at - 2});
            Bytes rest = text_trim(bytes_after(text, end));
            flags_set(quotes, quote);
            if (follows_require(text, at) && !(rest.size > 1 && memcmp(rest.data, "..", 2) == 0)) {
                flags_set(required, quote);
            }
            free(quote);
        }
    }
}

// As it was written first, so that an error quotes what the author typed.
void source_compile(lua_State *lua, const char *chunk_name, Bytes text) {
    if (luaL_loadbufferx(lua, (const char *)text.data, text.size, chunk_name, "t") != LUA_OK) {
        lua_error(lua);
    }
    lua_pop(lua, 1);
    Buffer rerouted = reroute_operators(text);
    int status =
        luaL_loadbufferx(lua, (const char *)rerouted.bytes, rerouted.size, chunk_name, "t");
    buffer_free(&rerouted);
    if (status != LUA_OK) {
        lua_error(lua);
    }
}

void source_compile_file(lua_State *lua, const ScriptFile *file) {
    if (file->text.size > 0 && file->text.data[0] == LUA_SIGNATURE[0]) {
        luaL_error(lua, "%s.lua:1: this is bytecode, and only text is run", file->name);
    }
    source_compile(lua, lua_pushfstring(lua, "@%s.lua", file->name), file->text);
    lua_remove(lua, -2);
}
