// How many objectives were done when last seen, so that one more can be heard.
#pragma once

#include "client/core/status.h"

typedef struct Progress {
    uint32_t objectives_done;
} Progress;

// What was done before joining is no news.
void progress_forget(Progress *progress);

// Returns whether more are done than were.
bool progress_note(Progress *progress, const Status *status);
