// What a script may use up. It is counted in steps and bytes, never in time, so that a script that
// overruns does so at the same point in every run.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    STEPS_A_FUNCTION = 1000000, // an instruction is a step, and work done in C is priced in them
    STEPS_A_PLAYER = 60000,     // more, for each that it attends to
    MOST_HEAP_BYTES = 16 << 20,
    MOST_STRING_BYTES = 16 << 10,
    MOST_BLOCK_BYTES = (1 << 20) + 4096, // one table, or the stack
    MOST_VALUES = 250,                   // that a function takes or returns
};

typedef struct Budget {
    int64_t steps_left, steps_given;
    size_t heap_bytes, largest_block;
    int64_t weight; // what one instruction might cost, over a step, with the strings that there
                    // have been
    const char *newest_string; // if it has yet to be weighed
    size_t newest_size, string_header;
    const char *refusal; // of the last allocation that was refused
    const char *overrun; // once set, no more of the script runs until it is cleared
} Budget;

// A state with no libraries, held to that budget, which must stay where it is.
lua_State *budget_open(Budget *budget);
Budget *budget_of(lua_State *lua);

// Clears any overrun, and gives that thread the steps for one function.
void budget_renew(lua_State *lua);

static inline void budget_grant(Budget *budget, int64_t steps) {
    budget->steps_left += steps;
    budget->steps_given += steps;
}

// Both may raise an error that cannot be caught, and the second does.
void budget_charge(lua_State *lua, int64_t steps);
int budget_overrun(lua_State *lua, const char *why);

// Why Lua has just run out of memory.
const char *budget_explain_memory(const Budget *budget);
