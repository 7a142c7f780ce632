// server/script: a world's Lua. Each map in play has a state of its own, which repeats bit for bit,
// reaches nothing outside, and is held to a count of instructions and bytes.
//
// Each part uses only those below it:
//   script, reference   taking a file into an Atlas; the API as text
//   run                 the Director: a script's life, and calling it back
//   api                 the table of what `sortie` offers, whose rows are in api/
//   sandbox             the C half of what stands in for Lua's own libraries; the rest is in lua/
//   data                `sortie.state`, and other tables that are saved
//   maths                powers and sines that are the same everywhere
//   happenings          what a script is told;  backlog: what it has yet to hear
//   hooks, values       what a script waits for; Lua's values to and from JSON
//   source, budget      compiling; the limits
#pragma once

#include <jansson.h>

#include "common/base/findings.h"
#include "server/world/atlas.h"

// Takes in one of the atlas's files. One that does not compile is a finding, and never runs.
bool script_add(Atlas *atlas, const SourceFile *file, Findings *findings, Error *error);

// Whether its text has that name in quotes, as it would to `require` it.
bool script_mentions(const ScriptFile *script, const char *name);

// A running script's `sortie.state`, and its age in ticks. NULL if it has none that can be saved.
json_t *script_state(void *script, int64_t *age);

// Runs that file with no map and no `sortie`, and calls the function that it returns. Gives what
// that does, or NULL.
json_t *script_call(const Atlas *atlas, const char *name, const json_t *argument, Error *error);
