// cmocka, with the headers that it needs first, and checks that say what they saw.
#pragma once

#include "common/base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// The abort() is never reached; it tells the linter that a failed check does not return.
#define CHECK(condition, ...)                       \
    do {                                            \
        if (!(condition)) {                         \
            print_error(__VA_ARGS__);               \
            fail_msg("\nnot true: %s", #condition); \
            abort();                                \
        }                                           \
    } while (0)

#define CHECK_TEXT_HAS(text, part) CHECK(strstr((text), (part)), "'%s' lacks '%s'", (text), (part))

#define TEST(name) static void name(void **state __attribute__((unused)))

// Runs the tests given, or only those that match the pattern on the command line.
#define RUN_TESTS(...)                                    \
    int main(int argc, char **argv) {                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        if (argc > 1) {                                   \
            cmocka_set_test_filter(argv[1]);              \
        }                                                 \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define CASE(name) cmocka_unit_test(name)

#define BYTES_OF(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})
#define BYTES_OF_TEXT(text) ((Bytes){(const uint8_t *)(text), strlen(text)})
