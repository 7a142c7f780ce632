// Things that are wrong with someone's work, but do not stop it from being used.
#pragma once

#include "common/base/error.h"

enum {
    MAX_FINDINGS_KEPT = 1000
};

// Zeroed is empty. Release with findings_free.
typedef struct Findings {
    Error *lines;
    int count; // of those kept
    int total;
} Findings;

// NULL takes none.
void findings_add(Findings *findings, const char *format, ...) PRINTF_LIKE(2);
void findings_free(Findings *findings);
