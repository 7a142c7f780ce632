#include "client/core/art/fetch.h"

#include "client/core/art/shelf.h"
#include "common/base/text.h"
#include "common/net/keys.h"
#include "common/os/cache.h"
#include "common/os/worker.h"
#include "protocol/codec/recording.h"
#include "protocol/types/gallery.h"

// The slow work of filling shelves, off the frame: reading and writing the cache, and decoding.

enum {
    MAX_ART_CACHE_BYTES = 512 << 20,
    TRIM_EVERY = MAX_ART_CACHE_BYTES / 16
};

typedef struct Porter {
    Worker *worker;
    char *cache;      // a folder, or NULL
    Gallery recorded; // looked in first; it must not change once there is work
    int busy;         // jobs that have not been taken back
    int64_t written;  // since the cache was last trimmed
    Error trouble;    // with the last file that was refused; empty for none
} Porter;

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
    PorterJob *work = (PorterJob *)job;
    bool is_there = work->recorded ||
                    (work->cache && cache_read(work->cache, digest_text(&work->file.digest).text,
                                               work->file.size, &work->contents));
    Bytes contents = buffer_bytes(work->recorded ? &work->recorded->contents : &work->contents);
    work->outcome = is_there && asset_decode(&work->file, contents, work->asset, &work->error)
                        ? SLOT_READY
                        : SLOT_WANTED;
    buffer_free(&work->contents);
}

static void deliver(Job *job) {
    PorterJob *work = (PorterJob *)job;
    Bytes contents = buffer_bytes(&work->contents);
    bool ok = asset_decode(&work->file, contents, work->asset, &work->error);
    work->outcome = ok ? SLOT_READY : SLOT_BAD;
    if (ok && work->cache) {
        cache_write(work->cache, digest_text(&work->file.digest).text, contents);
    }
    if (work->trims && work->cache) {
        cache_trim(work->cache, MAX_ART_CACHE_BYTES - TRIM_EVERY);
    }
    buffer_free(&work->contents);
}

static PorterJob *begin(Porter *porter, Shelf *shelf, int slot, void (*run)(Job *job)) {
    const ArtFile *file = &shelf->slots[slot].file;
    PorterJob *work = ALLOC(PorterJob, 1);
    *work = (PorterJob){
        {.run = run}, porter->cache,           gallery_find(&porter->recorded, &file->digest),
        shelf,        shelf->serial,           slot,
        *file,        .asset = ALLOC(Asset, 1)};
    shelf_set_state(shelf, slot, SLOT_BUSY);
    porter->busy++;
    return work;
}

// Each makes the slot busy. The first looks in the cache; the second takes what has arrived.
static void porter_seek(Porter *porter, Shelf *shelf, int slot) {
    worker_give(porter->worker, &begin(porter, shelf, slot, seek)->job);
}

static void porter_deliver(Porter *porter, Shelf *shelf, int slot) {
    PorterJob *work = begin(porter, shelf, slot, deliver);
    work->contents = shelf->slots[slot].arrived;
    shelf->slots[slot].arrived = (Buffer){0};
    porter->written += cache_weight(work->file.size);
    work->trims = porter->written > TRIM_EVERY;
    porter->written = work->trims ? 0 : porter->written;
    worker_give(porter->worker, &work->job);
}

// Puts what is done on its shelf, unless that has another list by now.
static void take_back(Porter *porter, bool waits) {
    for (PorterJob *work; (work = (PorterJob *)worker_take(porter->worker, waits)); free(work)) {
        bool is_current = work->serial == work->shelf->serial;
        porter->busy--;
        if (is_current && work->outcome == SLOT_READY) {
            shelf_fill(work->shelf, work->slot, work->asset);
            continue;
        }
        if (is_current) {
            shelf_set_state(work->shelf, work->slot, work->outcome);
        }
        if (work->outcome == SLOT_BAD) {
            porter->trouble = work->error;
        }
        asset_free(work->asset);
        free(work->asset);
    }
}

enum {
    MOST_BUSY =
        32, // which bounds the wait at the end, and the memory that is in the porter's hands
    MAX_RECORDED_BYTES = 8 * MAX_WORLD_ART_BYTES,
    MAX_RECORDED_FILES = 8 * MAX_ART_FILES,
    MAX_RECORDED_NEWS = 65536,
};

typedef struct Lists {
    uint32_t map_serial;
    ArtFile map, looks;
} Lists;

// The files that the server is sending. It is over when `done` reaches `count`.
typedef struct FetchRequest {
    uint32_t number;
    Shelf *shelf;
    int slots[ART_FILES_AT_ONCE];
    Digest digests[ART_FILES_AT_ONCE];
    int count, done;
} FetchRequest;

struct ArtFetch {
    Porter porter;
    Shelf map, looks;
    Lists *news; // the server's last, or all of a recording's
    int news_count;
    uint32_t map_serial; // that the shelves are for; zero if they must be chosen again
    bool is_connected, is_watching;
    FetchRequest request;
    int64_t received;
    char speaker[MAX_LABEL_BYTES + 1];
};

ArtFetch *art_fetch_create(const char *cache, bool has_thread) {
    ArtFetch *fetch = ALLOC(ArtFetch, 1);
    // The first file that it writes sets off a trim.
    fetch->porter =
        (Porter){worker_start(has_thread), cache ? alloc_text(cache) : NULL, .written = TRIM_EVERY};
    return fetch;
}

void art_fetch_destroy(ArtFetch *fetch) {
    if (fetch) {
        take_back(&fetch->porter, true); // before the shelves that it works for go
        worker_stop(fetch->porter.worker);
        gallery_free(&fetch->porter.recorded);
        shelf_free(&fetch->map);
        shelf_free(&fetch->looks);
        FREE_ALL(fetch->porter.cache, fetch->news, fetch);
    }
}

static void add_news(ArtFetch *fetch, const ArtLists *news) {
    *APPEND(fetch->news, fetch->news_count) =
        (Lists){news->map_serial, art_file_from(&news->map), art_file_from(&news->looks)};
    fetch->map_serial = 0;
}

static void forget_news(ArtFetch *fetch) {
    free(fetch->news);
    fetch->news = NULL;
    fetch->news_count = 0;
    fetch->request.count = 0; // as the server has
}

void art_fetch_read_recording(ArtFetch *fetch, const char *path) {
    Gallery *gallery = &fetch->porter.recorded;
    RecordingReader reader;
    Message message;
    Error ignored; // the replay itself says what is wrong with the file
    bool is_open = recording_open(&reader, path, STREAM_ART, &ignored);
    while (is_open && recording_next(&reader, &message, &ignored) == NEXT_FOUND) {
        if (message.type == MESSAGE_ART && fetch->news_count < MAX_RECORDED_NEWS) {
            add_news(fetch, &message.art);
        } else if (message.type == MESSAGE_ART_CONTENTS && gallery->bytes < MAX_RECORDED_BYTES &&
                   gallery->count < MAX_RECORDED_FILES) {
            Digest digest;
            memcpy(digest.bytes, message.art_contents.digest.data, DIGEST_BYTES);
            gallery_add(gallery, &digest, message.art_contents.contents);
        }
    }
    recording_reader_close(&reader);
}

// Until the server has spoken of this map, the old one's art would be wrong, but the looks stay.
static void choose_lists(ArtFetch *fetch, uint32_t map_serial) {
    const Lists *lists = NULL;
    for (int i = 0; i < fetch->news_count; i++) {
        lists = fetch->news[i].map_serial == map_serial ? &fetch->news[i] : lists;
    }
    fetch->map_serial = map_serial;
    if (!lists && fetch->is_connected &&
        (fetch->news_count == 0 || fetch->news[0].map_serial > map_serial)) {
        return; // it is still showing the map that it had before a drop, or before this news
    }
    fetch->request.count = 0;
    shelf_choose(&fetch->map, lists ? &lists->map : &(ArtFile){0});
    if (lists || !fetch->is_connected) {
        shelf_choose(&fetch->looks, lists ? &lists->looks : &(ArtFile){0});
    }
}

// The map comes first. A file that the looks share with it is then found in the cache.
static Shelf *shelf_in_hand(ArtFetch *fetch) {
    bool is_stuck = !fetch->is_connected && fetch->map.in_state[SLOT_UNSOUGHT] == 0;
    return shelf_is_settled(&fetch->map) || is_stuck ? &fetch->looks : &fetch->map;
}

void art_fetch_update(ArtFetch *fetch, uint32_t map_serial) {
    if (map_serial != 0 && map_serial != fetch->map_serial) {
        choose_lists(fetch, map_serial);
    }
    take_back(&fetch->porter, false);
    Shelf *shelf = shelf_in_hand(fetch);
    for (int i = 0; shelf->in_state[SLOT_UNSOUGHT] > 0 && fetch->porter.busy < MOST_BUSY; i++) {
        if (shelf->slots[i].state == SLOT_UNSOUGHT) {
            porter_seek(&fetch->porter, shelf, i);
        }
    }
}

const Shelf *art_fetch_map(const ArtFetch *fetch) {
    return &fetch->map;
}

const Shelf *art_fetch_looks(const ArtFetch *fetch) {
    return &fetch->looks;
}

const char *art_fetch_speaker(const ArtFetch *fetch) {
    return fetch->speaker;
}

static void add_progress(ArtProgress *progress, const Shelf *shelf) {
    for (int i = 0; i < shelf->count; i++) {
        const ArtSlot *slot = &shelf->slots[i];
        bool is_lacking = slot->state == SLOT_UNSOUGHT || slot->state == SLOT_WANTED;
        progress->total += slot->file.size;
        progress->had += is_lacking ? (int64_t)slot->arrived.size : slot->file.size;
        progress->is_coming |= slot->state == SLOT_WANTED;
    }
}

ArtProgress art_fetch_progress(const ArtFetch *fetch) {
    const char *trouble = fetch->porter.trouble.text;
    ArtProgress progress = {.received = fetch->received, .trouble = trouble[0] ? trouble : NULL};
    add_progress(&progress, &fetch->map);
    add_progress(&progress, &fetch->looks);
    progress.is_coming &= fetch->is_connected;
    return progress;
}

void art_fetch_on_connect(ArtFetch *fetch) {
    forget_news(fetch);
    fetch->is_connected = true;
    fetch->is_watching = false;
    fetch->speaker[0] = '\0';
}

// What runs past a file's end belongs to no file, and the digest then tells whether it is whole.
static void take_part(ArtFetch *fetch, const ArtPart *part) {
    FetchRequest *request = &fetch->request;
    fetch->received += (int64_t)part->data.size;
    if (part->request != request->number || request->done >= request->count) {
        return;
    }
    int index = request->slots[request->done];
    ArtSlot *slot = &request->shelf->slots[index];
    size_t room = slot->file.size - slot->arrived.size;
    buffer_append(&slot->arrived, part->data.data, part->data.size < room ? part->data.size : room);
    if (slot->arrived.size == slot->file.size) {
        request->done++;
        porter_deliver(&fetch->porter, request->shelf, index);
    }
}

void art_fetch_take(ArtFetch *fetch, const Message *message) {
    if (message->type == MESSAGE_ART) {
        forget_news(fetch);
        add_news(fetch, &message->art);
    } else if (message->type == MESSAGE_ART_PART) {
        take_part(fetch, &message->art_part);
    } else if (message->type == MESSAGE_SPEAKER) {
        TEXT_COPY(fetch->speaker, message->speaker);
    }
}

// One request at a time keeps within the server's limit on messages, however small the files are.
bool art_fetch_ask(ArtFetch *fetch, Message *message) {
    if (!fetch->is_watching) {
        fetch->is_watching = true;
        *message = (Message){.type = MESSAGE_WATCH_ART};
        return true;
    }
    FetchRequest *request = &fetch->request;
    Shelf *shelf = shelf_in_hand(fetch);
    if (request->done < request->count || shelf->in_state[SLOT_WANTED] == 0 ||
        fetch->porter.busy > MOST_BUSY || fetch->news_count == 0 ||
        fetch->news[0].map_serial != fetch->map_serial) {
        return false;
    }
    *request = (FetchRequest){request->number + 1, .shelf = shelf};
    for (int i = 0; i < shelf->count && request->count < ART_FILES_AT_ONCE; i++) {
        ArtSlot *slot = &shelf->slots[i];
        if (slot->state == SLOT_WANTED && (request->count == 0 || slot->arrived.size == 0)) {
            request->digests[request->count] = slot->file.digest;
            request->slots[request->count++] = i;
        }
    }
    ArtRequest wanted = {
        request->number,
        (uint32_t)shelf->slots[request->slots[0]].arrived.size,
        {(const uint8_t *)request->digests, (size_t)request->count * sizeof(Digest)}};
    *message = (Message){MESSAGE_WANT_ART, .want_art = wanted};
    return true;
}
