// The game stands still while everyone who is playing wants it to. Orders are taken meanwhile, and
// all count from the next step.
#pragma once

#include "server/host/feed/feed.h"

// Zeroed is running.
typedef struct Pause {
    PauseVotes told;
    Micros next_word;
} Pause;

// Before each step: tells the players how things stand, and says whether to leave the step out.
bool pause_holds(Pause *pause, const Feeds *feeds, HostCore *core);
