// A Level as one zstd frame of messages: `level`, then each `object`, its `shape` and its
// `property`s.
#pragma once

#include "common/base/alloc.h"
#include "protocol/types/level.h"

typedef enum LevelDetail {
    LEVEL_FOR_PLAYERS, // of all properties, only what a door needs
    LEVEL_WHOLE,
} LevelDetail;

void level_pack(const Level *level, LevelDetail detail, Buffer *out);

// Safe on any bytes. On failure `level` is left empty.
bool level_unpack(Bytes packed, Level *level, Error *error);
