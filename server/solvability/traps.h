// Plays as badly as it can: it makes each choice, and takes each way with no way back, having done
// as little else as possible. From each position that this leads to, it then plays as well as it
// can.
#pragma once

#include "server/solvability/outlook.h"

typedef struct PlayStep {
    Position position;
    Position most;    // that a player who is there may have done, since that can open a trap too
    int parent;       // NOTHING for the start
    const Move *move; // from there
    bool is_hopeless; // by outlook_hopeful, so that a chain can say why
    bool is_explored, wins;
} PlayStep;

// Release with traps_free.
typedef struct Traps {
    PlayStep *steps; // each after its parent
    int count;
    bool gave_up; // at a limit; then only those that are hopeless are known to lose
} Traps;

Traps traps_find(Puzzle *puzzle);
void traps_free(Traps *traps);
