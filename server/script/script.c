#include "server/script/script.h"

#include <jansson.h>
#include <lauxlib.h>
#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/script/data.h"
#include "server/script/run.h"
#include "server/script/source.h"
#include "server/sim/flags.h"

static int try_to_compile(lua_State *lua) {
    const ScriptFile *file = lua_touserdata(lua, 1);
    source_compile_file(lua, file);
    return 0;
}

static bool compiles(const ScriptFile *file, Error *error) {
    Budget budget;
    lua_State *lua = budget_open(&budget);
    lua_pushcfunction(lua, try_to_compile);
    lua_pushlightuserdata(lua, (void *)file);
    int status = lua_pcall(lua, 1, 0, 0);
    if (status == LUA_ERRMEM) {
        error_format(error, "%s.lua: %s", file->name, budget_explain_memory(&budget));
    } else if (status != LUA_OK) {
        error_format(error, "%s", lua_tostring(lua, -1));
    }
    lua_close(lua);
    return status == LUA_OK;
}

static void extend_list(char **list, Bytes more) {
    Buffer joined = {0};
    if (*list) {
        buffer_append(&joined, *list, strlen(*list));
        buffer_append(&joined, ",", 1);
    }
    buffer_append(&joined, more.data, more.size);
    free(*list);
    *list = alloc_text_from(buffer_bytes(&joined));
    buffer_free(&joined);
}

// Lines such as "--- sets: gate, wave*".
static void read_declarations(ScriptFile *file) {
    static const char *const WORDS[] = {"sets:", "gives:", "opens:"};
    char **lists[] = {&file->sets, &file->gives, &file->opens};
    Bytes rest = file->text;
    for (Bytes line; text_next_line(&rest, &line);) {
        line = text_trim(line);
        if (line.size < 3 || memcmp(line.data, "---", 3) != 0) {
            continue;
        }
        line = text_trim(bytes_after(line, 3));
        for (int i = 0; i < COUNT_OF(WORDS); i++) {
            size_t length = strlen(WORDS[i]);
            if (line.size > length && memcmp(line.data, WORDS[i], length) == 0) {
                extend_list(lists[i], text_trim(bytes_after(line, length)));
            }
        }
    }
}

// Zero if there is none.
static int first_line_not_utf8(Bytes text) {
    int number = 1;
    for (Bytes line; text_next_line(&text, &line); number++) {
        json_t *string = json_stringn((const char *)line.data, line.size);
        json_decref(string);
        if (!string) {
            return number;
        }
    }
    return 0;
}

static bool has_word(Bytes text, const char *word) {
    size_t length = strlen(word);
    for (size_t at = 0; at + length <= text.size; at++) {
        if (memcmp(text.data + at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_quoted(Bytes text, const char *word) {
    FlagKey quoted[2];
    snprintf(quoted[0].text, sizeof quoted[0].text, "'%s'", word);
    snprintf(quoted[1].text, sizeof quoted[1].text, "\"%s\"", word);
    return has_word(text, quoted[0].text) || has_word(text, quoted[1].text);
}

bool script_add(Atlas *atlas, const SourceFile *file, Findings *findings, Error *error) {
    if (atlas->script_count == MAX_WORLD_SCRIPTS) {
        return FAIL(error, "the world has over the limit of %d scripts", MAX_WORLD_SCRIPTS);
    }
    if (file->contents.size > MAX_SCRIPT_BYTES) {
        return FAIL(error, "it is over the limit of %d KiB for a script", MAX_SCRIPT_BYTES >> 10);
    }
    ScriptFile *script = APPEND(atlas->scripts, atlas->script_count);
    *script = (ScriptFile){file->name, .text = file->contents.size
                                                   ? text_skip_bom(buffer_bytes(&file->contents))
                                                   : text_bytes("")};
    atlas->director = run_director();
    read_declarations(script);
    Error fault;
    bool is_good = compiles(script, &fault);
    int line = script->text.size > 0 && script->text.data[0] == LUA_SIGNATURE[0]
                   ? 0
                   : first_line_not_utf8(script->text);
    if (line) {
        error_format(&fault, "%s.lua:%d: the file is not UTF-8", script->name, line);
    }
    if (line || !is_good) {
        findings_add(findings, "%s", fault.text);
    }
    if (is_good) {
        source_list_quotes(script->text, &script->quotes, &script->required);
    }
    script->fault = is_good ? NULL : alloc_text(fault.text);
    script->travels = has_word(script->text, "travel");
    return true;
}

bool script_mentions(const ScriptFile *script, const char *name) {
    return script->fault ? has_quoted(script->text, name) : flags_has(&script->quotes, name);
}

json_t *script_state(void *script, int64_t *age) {
    *age = ((Script *)script)->age;
    return data_of_state(script, &(Error){0});
}

json_t *script_call(const Atlas *atlas, const char *name, const json_t *argument, Error *error) {
    return run_alone(atlas, atlas_find_script(atlas, name), argument, error);
}
