#include "server/script/budget.h"

#include <assert.h>
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\n\v\f\r"

enum {
    STEPS_A_CHECK = 100,
    STRING_HEADER_BYTES = 64, // at most
    BYTES_A_STEP = 64,
    LONG_STRING_BYTES = 1024,
    ZEROS_A_STEP = 4,
    DIGITS_A_STEP = 16,
    HARMLESS_DIGITS = 256,
    STEPS_A_REFUSAL = 50000, // since Lua then collects all its garbage, and asks again
    HOOKS = LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET,
};

static const char *objection_to(const Budget *budget, size_t old_size, size_t size,
                                bool is_string) {
    return is_string && size > MOST_STRING_BYTES + STRING_HEADER_BYTES
               ? "a string is over the limit of 16 KiB"
           : size > MOST_BLOCK_BYTES ? "a table is over the limit of 1 MiB, or calls nest too deep"
           : budget->heap_bytes - old_size + size > MOST_HEAP_BYTES
               ? "it is over the limit of 16 MiB of memory"
               : NULL;
}

// One instruction can read all of a string. It is far slower at that if it compares two that have
// many zero bytes, or tries to take a long one for a number.
static void weigh_newest_string(Budget *budget) {
    const char *text = budget->newest_string;
    budget->newest_string = NULL;
    if (!text || budget->string_header == 0) {
        return;
    }
    text += budget->string_header;
    size_t size = budget->newest_size - budget->string_header - 1;
    size_t zeros = 0;
    for (const char *at = text; (at = memchr(at, 0, size - (size_t)(at - text))); at++) {
        zeros++;
    }
    const char *start = text + strspn(text, SPACES);
    start += *start == '-' || *start == '+';
    if (*start == '.' || (*start >= '0' && *start <= '9')) { // as far as Lua would read
        start += strspn(start, ".0123456789abcdefABCDEFxXpP+-");
        start += strspn(start, SPACES);
    }
    size_t digits = (size_t)(start - text);
    int64_t weight = (int64_t)(size / LONG_STRING_BYTES + zeros / ZEROS_A_STEP +
                               (digits > HARMLESS_DIGITS ? digits / DIGITS_A_STEP : 0));
    budget->weight = weight > budget->weight ? weight : budget->weight;
}

// With no block, `old_size` says what kind of thing is being made. Only long strings are charged
// for: when anything else is allocated depends on the collector, or on the hash's seed.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Budget *budget = context;
    bool is_string = !block && old_size == LUA_TSTRING;
    old_size = block ? old_size : 0;
    weigh_newest_string(budget); // by now it has its text
    if (size == 0) {
        budget->heap_bytes -= old_size;
        free(block);
        return NULL;
    }
    const char *objection =
        size > old_size ? objection_to(budget, old_size, size, is_string) : NULL;
    void *moved = objection ? NULL : realloc(block, size);
    if (!moved) {
        budget->refusal = objection;
        budget->steps_left -= STEPS_A_REFUSAL;
        return NULL;
    }
    budget->heap_bytes += size - old_size;
    budget->largest_block = size > budget->largest_block ? size : budget->largest_block;
    if (is_string) {
        budget->steps_left -= size > 2 * BYTES_A_STEP ? (int64_t)size / BYTES_A_STEP : 0;
        budget->newest_string = moved;
        budget->newest_size = size;
    }
    return moved;
}

// An instruction can copy all of a function's values, so their number is bounded too.
static void watch(lua_State *lua, lua_Debug *moment) {
    if (moment->event == LUA_HOOKCOUNT) {
        weigh_newest_string(budget_of(lua));
        budget_charge(lua, (1 + budget_of(lua)->weight) * STEPS_A_CHECK);
        return;
    }
    lua_getinfo(lua, "r", moment);
    if (moment->ntransfer > MOST_VALUES || lua_getlocal(lua, moment, -MOST_VALUES - 1)) {
        budget_overrun(lua, "a function takes or returns over the limit of 250 values");
    }
}

lua_State *budget_open(Budget *budget) {
    *budget = (Budget){.steps_left = STEPS_A_FUNCTION};
    lua_State *lua = lua_newstate(allocate, budget);
    assert(lua);
    lua_gc(lua, LUA_GCGEN, 0, 0); // most of what a script makes is an answer that it reads once
    lua_pushliteral(lua, "?");
    budget->string_header = budget->newest_size - sizeof "?";
    lua_pop(lua, 1);
    return lua;
}

Budget *budget_of(lua_State *lua) {
    void *budget;
    lua_getallocf(lua, &budget);
    return budget;
}

void budget_renew(lua_State *lua) {
    budget_of(lua)->overrun = NULL;
    budget_of(lua)->steps_left = budget_of(lua)->steps_given = STEPS_A_FUNCTION;
    lua_sethook(lua, watch, HOOKS, STEPS_A_CHECK);
}

// From now on every instruction raises it again.
int budget_overrun(lua_State *lua, const char *why) {
    Budget *budget = budget_of(lua);
    budget->overrun = budget->overrun ? budget->overrun : why;
    lua_sethook(lua, watch, LUA_MASKCOUNT, 1);
    lua_pushboolean(lua, false);
    return lua_error(lua);
}

void budget_charge(lua_State *lua, int64_t steps) {
    Budget *budget = budget_of(lua);
    budget->steps_left -= steps;
    if (budget->steps_left < 0 || budget->overrun) {
        budget_overrun(lua, budget->weight == 0
                                ? "it is over the limit of 1,000,000 steps in one tick"
                                : "it is over the limit of 1,000,000 steps in one tick, and a "
                                  "long string has made each step dearer");
    }
}

const char *budget_explain_memory(const Budget *budget) {
    return budget->refusal ? budget->refusal : "there is not enough memory";
}
