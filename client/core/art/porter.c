#include "client/core/art/porter.h"

#include "common/net/keys.h"
#include "common/os/cache.h"

enum {
    TRIM_EVERY = MAX_ART_CACHE_BYTES / 16
};

typedef struct PorterJob {
    Job job;
    const char *cache;
    const GalleryFile *recorded;
    Shelf *shelf; // which the worker does not touch
    uint32_t serial;
    int slot;
    ArtFile file;
    Buffer contents;
    bool trims;
    SlotState outcome;
    Asset *asset;
    Error error;
} PorterJob;

// A file that has rotted in the cache is simply fetched again.
static void seek(Job *job) {
    PorterJob *errand = (PorterJob *)job;
    bool is_there =
        errand->recorded ||
        (errand->cache && cache_read(errand->cache, digest_text(&errand->file.digest).text,
                                     errand->file.size, &errand->contents));
    Bytes contents =
        buffer_bytes(errand->recorded ? &errand->recorded->contents : &errand->contents);
    errand->outcome =
        is_there && asset_decode(&errand->file, contents, errand->asset, &errand->error)
            ? SLOT_READY
            : SLOT_WANTED;
    buffer_free(&errand->contents);
}

static void deliver(Job *job) {
    PorterJob *errand = (PorterJob *)job;
    Bytes contents = buffer_bytes(&errand->contents);
    bool ok = asset_decode(&errand->file, contents, errand->asset, &errand->error);
    errand->outcome = ok ? SLOT_READY : SLOT_BAD;
    if (ok && errand->cache) {
        cache_write(errand->cache, digest_text(&errand->file.digest).text, contents);
    }
    if (errand->trims && errand->cache) {
        cache_trim(errand->cache, MAX_ART_CACHE_BYTES - TRIM_EVERY);
    }
    buffer_free(&errand->contents);
}

// The first file that it writes sets off a trim.
Porter porter_make(const char *cache, bool has_thread) {
    return (Porter){worker_start(has_thread), cache ? alloc_text(cache) : NULL,
                    .written = TRIM_EVERY};
}

static PorterJob *begin(Porter *porter, Shelf *shelf, int slot, void (*run)(Job *job)) {
    const ArtFile *file = &shelf->slots[slot].file;
    PorterJob *errand = ALLOC(PorterJob, 1);
    *errand = (PorterJob){
        {.run = run}, porter->cache,           gallery_find(&porter->recorded, &file->digest),
        shelf,        shelf->serial,           slot,
        *file,        .asset = ALLOC(Asset, 1)};
    shelf_set_state(shelf, slot, SLOT_BUSY);
    porter->busy++;
    return errand;
}

void porter_seek(Porter *porter, Shelf *shelf, int slot) {
    worker_give(porter->worker, &begin(porter, shelf, slot, seek)->job);
}

void porter_deliver(Porter *porter, Shelf *shelf, int slot) {
    PorterJob *errand = begin(porter, shelf, slot, deliver);
    errand->contents = shelf->slots[slot].arrived;
    shelf->slots[slot].arrived = (Buffer){0};
    porter->written += cache_weight(errand->file.size);
    errand->trims = porter->written > TRIM_EVERY;
    porter->written = errand->trims ? 0 : porter->written;
    worker_give(porter->worker, &errand->job);
}

static void take_back(Porter *porter, bool waits) {
    for (PorterJob *errand; (errand = (PorterJob *)worker_take(porter->worker, waits));
         free(errand)) {
        bool is_current = errand->serial == errand->shelf->serial;
        porter->busy--;
        if (is_current && errand->outcome == SLOT_READY) {
            shelf_fill(errand->shelf, errand->slot, errand->asset);
            continue;
        }
        if (is_current) {
            shelf_set_state(errand->shelf, errand->slot, errand->outcome);
        }
        if (errand->outcome == SLOT_BAD) {
            porter->trouble = errand->error;
        }
        asset_free(errand->asset);
        free(errand->asset);
    }
}

void porter_collect(Porter *porter) {
    take_back(porter, false);
}

void porter_free(Porter *porter) {
    take_back(porter, true);
    worker_stop(porter->worker);
    gallery_free(&porter->recorded);
    free(porter->cache);
}
