// The client's own text, by localisation key. The catalogues in client/ui/lang are built in.
#pragma once

#include "protocol/types/limits.h"

#include <jansson.h>

typedef struct Words {
    char language[MAX_LANGUAGE_BYTES + 1];
    json_t *own, *english; // `own` is NULL for a language that has no catalogue
} Words;

typedef struct Sentence {
    char text[MAX_PROSE_BYTES + 256];
} Sentence;

// NULL takes the language from the locale. Release with words_free.
Words words_make(const char *language);
void words_free(Words *words);

// The code of the built-in language that is `step` on from this one, going round.
const char *words_next_language(const Words *words, int step);

// In the player's language, or else in English. A key that neither has stands for itself.
const char *words_get(const Words *words, const char *key);

// The same for the key "group.name", but `name` stands for itself.
const char *words_in_group(const Words *words, const char *group, const char *name);

// With `first` in place of {0} and `second` in place of {1}. Either may be NULL.
Sentence words_fill(const Words *words, const char *key, const char *first, const char *second);

// The same, with numbers.
Sentence words_count(const Words *words, const char *key, int64_t first, int64_t second);
