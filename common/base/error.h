// A failure caused by something outside the program, in words that name the cause.
// A function that can fail returns false (or NULL) and fills in the Error it was given.
#pragma once

#include "common/base/text.h"

#include <stdbool.h>

typedef struct Error {
    char text[512]; // one line of valid UTF-8, whatever was formatted into it
    bool may_pass;  // the machine is at fault and not the input, so trying again later may work
} Error;

void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_prepend(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Both are false, so that a failure is one statement: `return FAIL(error, "...");`.
#define FAIL(error, ...) (error_format((error), __VA_ARGS__), false)
// Says where an error from a lower level happened: "where: what it said".
#define FAIL_AT(error, ...) (error_prepend((error), __VA_ARGS__), false)
