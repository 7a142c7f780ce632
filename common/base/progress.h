// How long work tells whoever is waiting for it. Zeroed tells nobody.
#pragma once

#include <stdint.h>

typedef struct Progress {
    void (*tell)(void *context, const char *doing, int64_t done, int64_t total);
    void *context;
} Progress;

static inline void progress_tell(Progress progress, const char *doing, int64_t done,
                                 int64_t total) {
    if (progress.tell) {
        progress.tell(progress.context, doing, done, total);
    }
}
