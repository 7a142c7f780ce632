#include "server/host/save/saving.h"

#include "server/host/save/places.h"

#define PLACE_INTERVAL SECOND // a crash sets a squad back by this much at most
#define COMPLAINT_RATE ((Rate){1, 30 * SECOND})

enum {
    MAX_BATCH_PLAYERS = 2 * MAX_CLIENTS,
    MOST_SEATS_AT_ONCE = 256, // noting more would make a tick late, so they go a slice at a time
};

static bool is_empty(const Batch *batch) {
    return batch->player_count + batch->deed_count == 0 && !batch->exchange && !batch->map_parts;
}

static void write_batch(Job *job) {
    Saving *saving = (Saving *)job;
    Micros began = clock_now();
    saving->succeeded = !saving->store || is_empty(&saving->batch) ||
                        store_write(saving->store, &saving->batch, &saving->error);
    if (saving->has_edit) {
        saving->edit_error = saving->error;
        saving->edit_succeeded =
            (saving->succeeded || saving->edit.kind == EDIT_BACKUP) &&
            (!saving->store || store_edit(saving->store, &saving->edit, &saving->edit_error));
    }
    saving->took = clock_now() - began;
}

Saving saving_make(Store *store, bool has_thread) {
    return (Saving){
        {.run = write_batch},
        store,
        worker_start(has_thread),
        .batch = {.players = ALLOC(SavedPlayer, MAX_BATCH_PLAYERS), .deeds = ALLOC(Deed, 1)}};
}

void saving_free(Saving *saving) {
    worker_stop(saving->worker);
    FREE_ALL(saving->batch.players, saving->batch.deeds);
}

// A backup says nothing of the save's own disk.
static void tell_operator(Saving *saving, const HostCore *core) {
    bool has_edit = saving->has_edit && saving->edit.kind != EDIT_BACKUP;
    if (!has_edit && is_empty(&saving->batch)) {
        return;
    }
    saving->failing = !saving->succeeded || (has_edit && !saving->edit_succeeded);
    histogram_add(&saving->commit_times, saving->took);
    saving->commit_failures += saving->failing;
    if (saving->failing && bucket_take(&saving->complaints, COMPLAINT_RATE, core->now)) {
        log_line(
            &core->logbook.log, LOG_ERROR,
            "cannot save: %s; play goes on, but no loot is paid and no flag is set until it can",
            saving->succeeded ? saving->edit_error.text : saving->error.text);
        saving->has_complained = true;
    } else if (!saving->failing && saving->has_complained) {
        log_line(&core->logbook.log, LOG_INFO, "saving works again");
        saving->has_complained = false;
    }
}

void saving_edit(Saving *saving, const Edit *edit) {
    saving->edit = *edit;
    saving->edit_state = EDIT_STATE_WAITING;
}

void saving_forget_edit(Saving *saving) {
    saving->edit_state = EDIT_STATE_NONE;
}

static void settle(Saving *saving, Roster *roster, HostCore *core) {
    const Batch *batch = &saving->batch;
    saving->busy = false;
    for (int i = 0; !saving->succeeded && i < batch->player_count; i++) {
        roster_mark_unsaved(roster, batch->players[i].account);
    }
    saving->may_retry = saving->succeeded ? 0 : core->now + PLACE_INTERVAL;
    for (int first = 0, end = 1; end <= batch->deed_count; end++) {
        const Deed *deed = &batch->deeds[end - 1];
        bool is_paid = saving->succeeded && !deed->is_refused;
        if (is_paid) {
            roster_pay(roster, deed);
        }
        saving->maps_due |= is_paid ? 0 : ALL_SLICES; // what it was for is back on its map
        if (end == batch->deed_count || deed[1].is_refused != deed->is_refused) {
            game_apply(&core->game,
                       (Input){INPUT_COMMITTED,
                               .committed = {(uint32_t)(end - first), .has_failed = !is_paid}});
            first = end;
        }
    }
    saving->edit_state = saving->has_edit ? EDIT_STATE_DONE : saving->edit_state;
    tell_operator(saving, core);
    if (!saving->succeeded) { // and they no longer agree with what has been paid
        saved_maps_give_back(core->game.saved_maps, batch->map_parts);
        saving->maps_due = ALL_SLICES;
    }
    json_decref(batch->map_parts);
    saving->batch.map_parts = NULL;
}

const Edit *saving_collect(Saving *saving, Roster *roster, HostCore *core, bool waits) {
    if (!saving->busy || !worker_take(saving->worker, waits)) {
        return NULL;
    }
    settle(saving, roster, core);
    return saving->has_edit && saving->edit_succeeded ? &saving->edit : NULL;
}

void saving_refuse_claims(const Saving *saving, Game *game) {
    int count = 0;
    while (!saving->busy && world_claim(game->world, count)) {
        count++;
    }
    if (count > 0) {
        game_apply(game,
                   (Input){INPUT_COMMITTED, .committed = {(uint32_t)count, .has_failed = true}});
    }
}

static void note_maps(Saving *saving, const Game *game) {
    if (!saving->busy) {
        game_save_maps(game, saving->store ? saving->maps_due : 0);
        saving->maps_due = 0;
    }
}

static bool has_unsaved(const Roster *roster, const Game *game) {
    return roster->unsaved_count > 0 || json_object_size(game->saved_maps->unsaved) > 0;
}

// Deeds wait until every player who is not yet on the disk is in the batch with them, and maps go
// with the deeds that came of them.
static void send_batch(Saving *saving, Roster *roster, const Game *game, Exchange *exchange) {
    const World *world = game->world;
    Batch *batch = &saving->batch;
    batch->exchange = exchange;
    batch->player_count = batch->deed_count = 0;
    for (const SavedPlayer *player;
         batch->player_count < MAX_BATCH_PLAYERS && (player = roster_take_unsaved(roster));) {
        batch->players[batch->player_count++] = *player;
    }
    for (const Deed *deed;
         roster->unsaved_count == 0 && (deed = world_claim(world, batch->deed_count));) {
        *APPEND(batch->deeds, batch->deed_count) = *deed;
    }
    batch->map_parts =
        roster->unsaved_count == 0 ? saved_maps_take_unsaved(game->saved_maps) : NULL;
    saving->has_edit = saving->edit_state == EDIT_STATE_WAITING && roster->unsaved_count == 0;
    saving->busy = true;
    worker_give(saving->worker, &saving->job);
}

static bool has_edit_to_send(const Saving *saving) {
    return !saving->busy && saving->edit_state == EDIT_STATE_WAITING;
}

static Slices take_slices_due(Saving *saving, const HostCore *core) {
    int at_once = core->seats.capacity > MOST_SEATS_AT_ONCE ? 1 : SLICE_COUNT;
    Slices due = 0;
    while (core->now >= saving->places_due && due != ALL_SLICES) {
        due |= ((1u << at_once) - 1) << saving->next_slice;
        saving->next_slice = (saving->next_slice + at_once) % SLICE_COUNT;
        saving->places_due = (due == ALL_SLICES ? core->now : saving->places_due) +
                             at_once * PLACE_INTERVAL / SLICE_COUNT;
    }
    return due;
}

// A map goes with the squads that are on it, so that they agree on which doors have been passed.
static void note_places_if_due(Saving *saving, Roster *roster, const HostCore *core) {
    Slices due = take_slices_due(saving, core) | (has_edit_to_send(saving) ? ALL_SLICES : 0);
    if (due) {
        saving->maps_due |= due;
        places_note_all(roster, core, due);
    }
    note_maps(saving, &core->game);
}

void saving_send(Saving *saving, Roster *roster, const HostCore *core) {
    note_places_if_due(saving, roster, core);
    if (!saving->busy && (has_edit_to_send(saving) || world_claim(core->game.world, 0) ||
                          (has_unsaved(roster, &core->game) && core->now >= saving->may_retry))) {
        send_batch(saving, roster, &core->game, NULL);
    }
}

void saving_send_with(Saving *saving, Roster *roster, const HostCore *core, Exchange *exchange) {
    note_places_if_due(saving, roster, core);
    send_batch(saving, roster, &core->game, exchange);
}

void saving_begin_last(Saving *saving, Roster *roster, const HostCore *core) {
    places_note_all(roster, core, ALL_SLICES);
    game_save_maps(&core->game, ALL_SLICES);
    saving->complaints = (Bucket){0};
}

bool saving_send_rest(Saving *saving, Roster *roster, const Game *game) {
    bool has_more = world_claim(game->world, 0) || has_unsaved(roster, game);
    if (has_more) {
        send_batch(saving, roster, game, NULL);
    }
    return has_more;
}
