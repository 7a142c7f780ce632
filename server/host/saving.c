#include "server/host/saving.h"

#include "common/base/text.h"
#include "server/host/edits.h"
#include "server/host/players.h"

#include <string.h>

#define PLACE_INTERVAL SECOND // a crash sets a squad back by this much at most
#define COMPLAINT_RATE ((Rate){1, 30 * SECOND})

enum {
    MAX_BATCH_PLAYERS = 2 * MAX_CLIENTS
};

static void write_batch(Job *job) {
    Saving *saving = (Saving *)job;
    Micros began = clock_now();
    bool is_empty = saving->batch.player_count + saving->batch.deed_count == 0;
    saving->succeeded =
        !saving->store || is_empty || store_write(saving->store, &saving->batch, &saving->error);
    if (saving->has_edit) {
        saving->edit_error = saving->error;
        saving->edit_succeeded =
            (saving->succeeded || saving->edit.kind == EDIT_BACKUP) &&
            (!saving->store || store_edit(saving->store, &saving->edit, &saving->edit_error));
    }
    saving->took = clock_now() - began;
}

void saving_open(Host *host, Store *store, bool has_thread) {
    host->saving = (Saving){{.run = write_batch},
                            store,
                            worker_start(has_thread),
                            .batch = {.players = ALLOC(SavedPlayer, MAX_BATCH_PLAYERS),
                                      .deeds = ALLOC(Deed, MAX_CLAIMS)}};
}

static bool is_same_squad(const SquadDesc *a, const SquadDesc *b) {
    bool same = a->soldier_count == b->soldier_count && a->shape == b->shape &&
                a->holding_fire == b->holding_fire && vec2_within(a->facing, b->facing, 0.1f);
    for (int i = 0; same && i < a->soldier_count; i++) {
        same = vec2_within(a->soldiers[i].at, b->soldiers[i].at, 0) &&
               a->soldiers[i].wounds == b->soldiers[i].wounds;
    }
    return same;
}

void saving_note_place(Host *host, int seat) {
    const Site *site = site_of_seat(host, seat);
    SavedPlayer *saved = saved_find(&host->roster.saved, host->players[seat].account);
    if (!site || !saved) {
        return;
    }
    SquadDesc squad = sim_describe_squad(site->sim, seat);
    const char *map = host->atlas->maps[site->map].name;
    if (strcmp(saved->map, map) != 0 || !is_same_squad(&saved->squad, &squad)) {
        TEXT_COPY(saved->map, map);
        saved->squad = squad;
        roster_mark_unsaved(&host->roster, saved->account);
    }
}

// A backup says nothing of the save's own disk.
static void tell_operator(Host *host) {
    Saving *saving = &host->saving;
    bool has_edit = saving->has_edit && saving->edit.kind != EDIT_BACKUP;
    if (!has_edit && saving->batch.player_count + saving->batch.deed_count == 0) {
        return;
    }
    saving->failing = !saving->succeeded || (has_edit && !saving->edit_succeeded);
    histogram_add(&host->figures.commit_times, saving->took);
    host->figures.commit_failures += saving->failing;
    if (saving->failing && bucket_take(&saving->complaints, COMPLAINT_RATE, host->now)) {
        log_line(
            &host->log, LOG_ERROR,
            "cannot save: %s; play goes on, but no loot is paid and no flag is set until it can",
            saving->succeeded ? saving->edit_error.text : saving->error.text);
        saving->has_complained = true;
    } else if (!saving->failing && saving->has_complained) {
        log_line(&host->log, LOG_INFO, "saving works again");
        saving->has_complained = false;
    }
}

void saving_edit(Host *host, const Edit *edit) {
    host->saving.edit = *edit;
    host->saving.edit_state = EDIT_STATE_WAITING;
}

static void settle(Host *host) {
    Saving *saving = &host->saving;
    const Batch *batch = &saving->batch;
    saving->busy = false;
    for (int i = 0; saving->succeeded && i < batch->deed_count; i++) {
        SavedPlayer *saved = saved_find(&host->roster.saved, batch->deeds[i].account);
        if (saved) {
            inventory_add(&saved->inventory, &batch->deeds[i].goods);
        }
    }
    for (int i = 0; !saving->succeeded && i < batch->player_count; i++) {
        roster_mark_unsaved(&host->roster, batch->players[i].account);
    }
    saving->may_retry = saving->succeeded ? 0 : host->now + PLACE_INTERVAL;
    if (batch->deed_count > 0) {
        host_apply(host, (Input){INPUT_COMMITTED, .committed = {(uint32_t)batch->deed_count,
                                                                .has_failed = !saving->succeeded}});
    }
    if (saving->has_edit && saving->edit_succeeded) {
        edits_carry_out(host, &saving->edit);
    }
    saving->edit_state = saving->has_edit ? EDIT_STATE_DONE : saving->edit_state;
    tell_operator(host);
}

void saving_collect(Host *host) {
    if (host->saving.busy && worker_take(host->saving.worker, false)) {
        settle(host);
    }
}

// Deeds wait until every player who is not yet on the disk is in the batch with them.
static void send_batch(Host *host) {
    Batch *batch = &host->saving.batch;
    batch->player_count = batch->deed_count = 0;
    for (const SavedPlayer *player; batch->player_count < MAX_BATCH_PLAYERS &&
                                    (player = roster_take_unsaved(&host->roster));) {
        batch->players[batch->player_count++] = *player;
    }
    for (const Deed *deed;
         host->roster.unsaved_count == 0 && (deed = world_claim(host->world, batch->deed_count));) {
        batch->deeds[batch->deed_count++] = *deed;
    }
    host->saving.has_edit =
        host->saving.edit_state == EDIT_STATE_WAITING && host->roster.unsaved_count == 0;
    host->saving.busy = true;
    worker_give(host->saving.worker, &host->saving.job);
}

static void note_all_places(Host *host) {
    host->saving.places_due = host->now + PLACE_INTERVAL;
    for (int seat = 0; seat < host->seat_top; seat++) {
        if (host->players[seat].present) {
            saving_note_place(host, seat);
        }
    }
}

void saving_send(Host *host) {
    const Saving *saving = &host->saving;
    bool has_edit = !saving->busy && saving->edit_state == EDIT_STATE_WAITING;
    if (host->now >= saving->places_due || has_edit) {
        note_all_places(host);
    }
    if (!saving->busy && (has_edit || world_claim(host->world, 0) ||
                          (host->roster.unsaved_count > 0 && host->now >= saving->may_retry))) {
        send_batch(host);
    }
}

bool saving_close(Host *host) {
    Saving *saving = &host->saving;
    if (worker_take(saving->worker, true)) {
        settle(host);
    }
    note_all_places(host);
    saving->complaints = (Bucket){0};
    bool ok = true;
    while (ok && (world_claim(host->world, 0) || host->roster.unsaved_count > 0)) {
        send_batch(host);
        worker_take(saving->worker, true);
        settle(host);
        ok = saving->succeeded;
    }
    worker_stop(saving->worker);
    FREE_ALL(saving->batch.players, saving->batch.deeds);
    return ok;
}
