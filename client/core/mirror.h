// The client's copy of what the server lets it see.
#pragma once

#include "protocol/codec/delta.h"
#include "protocol/codec/history.h"

typedef struct Mirror {
    History history;
    bool has_view;
    // The newest that is known of each entity. This can be newer than the last snapshot: one that
    // defers an entity falls back on its baseline, which a snapshot in between may have bettered.
    View view;
    View previous; // the same, one snapshot earlier
} Mirror;

// Empties it, and allocates if it is still zeroed. Release with mirror_free.
void mirror_reset(Mirror *mirror);
void mirror_free(Mirror *mirror);

typedef enum MirrorResult {
    MIRROR_APPLIED,
    MIRROR_IGNORED, // it came late, or its baseline is too old to be here
    MIRROR_BROKEN,  // it is malformed or fails its checksum; nothing has changed
} MirrorResult;

MirrorResult mirror_apply(Mirror *mirror, const Snapshot *snapshot, Error *error);
