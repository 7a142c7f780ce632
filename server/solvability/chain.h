// Why something can never be done: what it needs, what that comes from, and so on to the root.
#pragma once

#include "server/solvability/outlook.h"

typedef enum ChainEnd {
    CHAIN_BROKEN,   // at something that is missing, shut, spent or out of reach
    CHAIN_CIRCULAR, // at something that was needed before
    CHAIN_KNOWN,    // at something that an earlier chain passed
} ChainEnd;

// What outlook_hopeful came to from a position.
typedef struct Hopes {
    const Puzzle *puzzle;
    const Position *first, *last;
    const Area *area;
    int *passed; // by subject: the number of the chain that passed it, from 1
    int chain_count;
} Hopes;

// `text` gets the sentence, terminated.
ChainEnd chain_explain(Hopes *hopes, const Move *move, Buffer *text);

// The first of its needs that can never be met, or NULL.
const Need *chain_unmet(const Hopes *hopes, const Move *move);
