// Telling a player how the game stands: the map's title, the objective, the scores, and what a
// script calls their soldiers.
#pragma once

#include "server/host/core.h"

// What one connection has been told since it came to its map. Zeroed is nothing.
typedef struct ShownSent {
    bool has_begun;
    uint32_t board_version, names_version;
    uint64_t aim_hash;
    uint64_t score_hashes[MAX_SCORES];
} ShownSent;

// Each tick, for a player who has the map.
void shown_send_changes(ShownSent *told, HostCore *core, int seat, const Site *site);
