// Adding one file to an Atlas, whether it comes from a world's folder or from a recording.
#pragma once

#include "common/base/findings.h"
#include "protocol/codec/json_read.h"
#include "protocol/types/level.h"
#include "server/world/atlas.h"

// Keeps a copy of `contents`. What is wrong but harmless goes to `findings`, which may be NULL.
bool atlas_add_source(Atlas *atlas, SourceKind kind, const char *name, Bytes contents,
                      Findings *findings, Error *error);
bool atlas_add_level(Atlas *atlas, const Level *level, Error *error);
