// The large words across the window: an announcement, or the title of a map on arriving.
#pragma once

#include "common/os/clock.h"
#include "protocol/types/limits.h"

// Zeroed is none.
typedef struct Banner {
    char text[MAX_PROSE_BYTES + 1];
    Micros shown, expires;
    char title[MAX_LABEL_BYTES + 1]; // of the last map
} Banner;

// It takes the place of the last, and stays for as long as it takes to read.
void banner_show(Banner *banner, const char *text, Micros now);
// Shows it if it is not the last map's, and nothing else is being shown.
void banner_note_title(Banner *banner, const char *title, Micros now);

void banner_clear(Banner *banner);

// From 0 to 1, as it comes and goes.
float banner_strength(const Banner *banner, Micros now);
