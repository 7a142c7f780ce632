#include "server/solver/sentences.h"

#include "common/base/alloc.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_SENTENCE = 8192
};

void sentences_add(Sentences *sentences, const char *format, ...) {
    char text[LONGEST_SENTENCE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_make_plain(text);
    *APPEND(sentences->all, sentences->count) = alloc_text(text);
}

void sentences_free(Sentences *sentences) {
    for (int i = 0; i < sentences->count; i++) {
        free(sentences->all[i]);
    }
    free((void *)sentences->all);
}
