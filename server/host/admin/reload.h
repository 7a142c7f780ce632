// Reading the world's files again while players stay on it. All of it is read and tried on a
// worker, so a broken file changes nothing. Then a new World is made, just as at a restart, and
// everyone is put back where they were.
#pragma once

#include "common/base/findings.h"
#include "server/host/state.h"

typedef struct Reload Reload;

Reload *reload_begin(const Game *game, bool has_thread);

// Call it before each step. True once it is over, well or badly.
bool reload_step(Host *host, Reload *reload);

// For a server that is stopping. If the files are still being read, that is left to end with the
// process, which must not wait for it.
void reload_abandon(Reload *reload);

// Frees one that is over. The caller frees the findings.
bool reload_end(Reload *reload, Findings *findings, Error *error);
