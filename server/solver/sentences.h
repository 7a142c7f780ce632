// What the solver has to say, a line at a time.
#pragma once

#include "common/base/error.h"

typedef struct Sentences {
    char **all;
    int count;
} Sentences;

void sentences_add(Sentences *sentences, const char *format, ...) PRINTF_LIKE(2);
void sentences_free(Sentences *sentences);
