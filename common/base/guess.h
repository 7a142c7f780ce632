// Which of several names a slip of the pen was meant to be.
#pragma once

#include <stdbool.h>

// Zero all but `typed`, and then consider each name.
typedef struct Guess {
    const char *typed, *best;
    int distance;
} Guess;

void guess_consider(Guess *guess, const char *name);

// "; did you mean 'NAME'?" if the best is close, and otherwise nothing.
typedef struct Hint {
    char text[96];
} Hint;

Hint guess_hint(const Guess *guess);

// Whether the best is so near that it is likely what was meant, and not just another word.
bool guess_is_close(const Guess *guess);
