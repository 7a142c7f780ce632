// A key never leaves the game with its holder: if nobody who is playing has one, it passes to one
// of them. That takes two looks, a second apart, so one who is only changing servers keeps it.
#pragma once

#include "server/host/core.h"
#include "server/host/save/roster.h"
#include "server/store/batch.h"

// Zeroed has not looked yet.
typedef struct Heirs {
    Micros next_look;
    uint64_t company; // a digest of who was playing, when the roster last had no stray key
    uint64_t found;   // and of those that the last look found
} Heirs;

// Each tick, with a save of one's own.
void heirs_look_in_roster(Heirs *heirs, const Roster *roster, HostCore *core);

// With a shared save, before a turn and after it.
void heirs_ask(Heirs *heirs, const HostCore *core, Exchange *exchange);
void heirs_take_answer(Heirs *heirs, HostCore *core, const StrayKey *keys, int count);
