// The recent views of one connection, oldest first. A client keeps one, to find a delta's baseline.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/view.h"

typedef struct History {
    int count;
    // Past `count` are the spare ones, the last used first. So the memory that is ever touched
    // follows the round trip, not the limit.
    View views[SNAPSHOT_HISTORY + 1];
    Buffer storage;
    int kept;                  // in this round, of SNAPSHOT_HISTORY views
    int needed, needed_before; // the highest `count` in this round, and in the last
} History;

// Empties it, and allocates if it is still zeroed. Release with history_free.
void history_reset(History *history);
void history_free(History *history);

// NULL if there is none.
const View *history_find(const History *history, Tick tick);

void history_drop_before(History *history, Tick tick);

// A view to fill, with room for MAX_VIEW_ENTITIES. It is no part of the history until it is kept,
// which drops the oldest if need be. Keeping and dropping move the View structs, not their
// entities.
View *history_draft(History *history);
void history_keep_draft(History *history);
