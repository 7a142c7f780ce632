// How many objectives were done when last seen, so that one more can be heard.
#pragma once

#include "client/core/status.h"
#include "client/ui/media/sound.h"

typedef struct Progress {
    uint32_t objectives_done;
} Progress;

// What was done before joining is no news.
void progress_forget(Progress *progress);

void progress_note(Progress *progress, const Status *status, Sound *sound);
