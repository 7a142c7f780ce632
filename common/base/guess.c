#include "common/base/guess.h"

#include "common/base/scalar.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST = 128 // the rest of a longer word is not compared
};

static bool is_same_letter(char a, char b) {
    return a == b || ((a ^ b) == ' ' && (a | ' ') >= 'a' && (a | ' ') <= 'z');
}

// The number of letters that must be added, dropped, changed or swapped. Case costs nothing.
static int edit_distance(const char *typed, const char *name) {
    int rows[3][LONGEST + 1] = {{0}};
    int length = int_min((int)strlen(typed), LONGEST);
    int done = 0;
    for (int i = 0; i <= length; i++) {
        rows[0][i] = i;
    }
    for (; name[done] && done < LONGEST; done++) {
        const int *before = rows[(done + 2) % 3];
        const int *last = rows[done % 3];
        int *row = rows[(done + 1) % 3];
        row[0] = done + 1;
        for (int i = 1; i <= length; i++) {
            row[i] = int_min(last[i - 1] + !is_same_letter(typed[i - 1], name[done]),
                             1 + int_min(last[i], row[i - 1]));
            if (i > 1 && done > 0 && is_same_letter(typed[i - 1], name[done - 1]) &&
                is_same_letter(typed[i - 2], name[done])) {
                row[i] = int_min(row[i], before[i - 2] + 1);
            }
        }
    }
    return rows[done % 3][length];
}

void guess_consider(Guess *guess, const char *name) {
    int distance = edit_distance(guess->typed, name);
    if (!guess->best || distance < guess->distance) {
        *guess = (Guess){guess->typed, name, distance};
    }
}

bool guess_is_close(const Guess *guess) {
    int length = guess->best ? (int)strlen(guess->best) : 0;
    return guess->best && guess->distance <= (length < 3 ? 0 : length < 7 ? 1 : 2);
}

Hint guess_hint(const Guess *guess) {
    Hint hint = {""};
    if (guess_is_close(guess)) {
        snprintf(hint.text, sizeof hint.text, "; did you mean '%.64s'?", guess->best);
    }
    return hint;
}
