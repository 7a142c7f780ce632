// Rewrites a condition without its parentheses, as clauses joined by |.
#pragma once

#include "common/base/error.h"

enum {
    MAX_CLAUSES_BYTES = 4096,
    MAX_NESTING = 8
};

typedef struct Clauses {
    char text[MAX_CLAUSES_BYTES + 1];
} Clauses;

// A ( opens a group only where a term would start, so a flag may be called "gate (north)".
bool clauses_expand(const char *condition, Clauses *clauses, Error *error);
