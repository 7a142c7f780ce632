// dialogue/NAME.json: {"speaker", "start", "nodes": {"name": {"text", "answers": [...]}}}
#pragma once

#include "common/base/findings.h"
#include "protocol/codec/json_read.h"
#include "server/world/atlas.h"

// What is wrong but harmless goes to `findings`, which may be NULL.
bool dialogue_read(Atlas *atlas, const char *name, const json_t *root, Findings *findings,
                   Error *error);
