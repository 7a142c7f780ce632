// Getting claims and places onto the disk without the tick ever waiting for it. One batch is
// written at a time, and whatever comes up meanwhile goes in the next.
#pragma once

#include "server/host/state.h"

void saving_open(Host *host, Store *store, bool has_thread);

// Before a step: tells the world how the last batch went, if it is back.
void saving_collect(Host *host);

// After it: sends the next.
void saving_send(Host *host);

// Notes where a squad is now.
void saving_note_place(Host *host, int seat);

// Writes all that is left, and waits. False if that fails.
bool saving_close(Host *host);

// It goes with the next batch, and takes effect in the game once it is saved. One at a time.
void saving_edit(Host *host, const Edit *edit);
