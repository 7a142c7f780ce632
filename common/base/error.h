// A failure caused by something outside the program, in words that name the cause.
// A function that can fail returns false (or NULL) and fills in the Error it was given.
#pragma once

#include <stdbool.h>

typedef struct Error {
    char text[512]; // one line of valid UTF-8, whatever was formatted into it
    bool may_pass;  // the machine is at fault and not the input, so trying again later may work
} Error;

#if defined _WIN32 && !defined __clang__ // there, gcc takes printf to mean Microsoft's
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

void error_format(Error *error, const char *format, ...) PRINTF_LIKE(2);
void error_prepend(Error *error, const char *format, ...) PRINTF_LIKE(2);

// Both are false, so that a failure is one statement: `return FAIL(error, "...");`.
#define FAIL(error, ...) (error_format((error), __VA_ARGS__), false)
// Says where an error from a lower level happened: "where: what it said".
#define FAIL_AT(error, ...) (error_prepend((error), __VA_ARGS__), false)
