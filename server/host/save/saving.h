// Getting claims, places and maps onto the disk without the tick ever waiting for it. One batch is
// written at a time, and whatever comes up meanwhile goes in the next.
#pragma once

#include "server/host/core.h"
#include "server/host/figures.h"
#include "server/host/save/roster.h"
#include "server/store/store.h"

typedef enum EditState {
    EDIT_STATE_NONE,
    EDIT_STATE_WAITING,
    EDIT_STATE_DONE,
} EditState;

// The one batch that may be on its way to the disk.
typedef struct Saving {
    Job job;
    Store *store;
    Worker *worker;
    Batch batch;
    bool busy, succeeded, failing, has_complained;
    Error error;
    Slices maps_due;
    int next_slice;
    Micros places_due, may_retry;
    Bucket complaints;
    Micros took;
    Histogram commit_times;
    uint64_t commit_failures;

    Edit edit; // the operator's
    EditState edit_state;
    bool has_edit, edit_succeeded; // with this batch
    Error edit_error;
} Saving;

Saving saving_make(Store *store, bool has_thread);
void saving_free(Saving *saving); // no batch may be on its way

// Before a step: tells the world how the last batch went, if it is back or the caller `waits`.
// Returns the edit that was saved with it, or NULL. The caller must then carry that out.
const Edit *saving_collect(Saving *saving, Roster *roster, HostCore *core, bool waits);

// Before a step: fails every claim that is waiting, unless a batch is on its way.
void saving_refuse_claims(const Saving *saving, Game *game);

// After a step: sends the next.
void saving_send(Saving *saving, Roster *roster, const HostCore *core);

// The same for a shared save, when no batch is on its way. These go with it, and so does every
// place and claim that is waiting.
void saving_send_with(Saving *saving, Roster *roster, const HostCore *core, Exchange *exchange);

// For a server that is stopping: notes every place, and lets the next failure be logged.
void saving_begin_last(Saving *saving, Roster *roster, const HostCore *core);

// Sends a batch at once, however the last one went. False if nothing is left to write.
bool saving_send_rest(Saving *saving, Roster *roster, const Game *game);

// It goes with the next batch, and takes effect in the game once it is saved. One at a time.
void saving_edit(Saving *saving, const Edit *edit);

// Once the operator has been told how it went.
void saving_forget_edit(Saving *saving);
