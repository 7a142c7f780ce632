#include "client/core/art/fetch.h"

#include "client/core/art/porter.h"
#include "common/base/text.h"
#include "protocol/codec/recording.h"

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
    fetch->porter = porter_make(cache, has_thread);
    return fetch;
}

void art_fetch_destroy(ArtFetch *fetch) {
    if (fetch) {
        porter_free(&fetch->porter);
        shelf_free(&fetch->map);
        shelf_free(&fetch->looks);
        FREE_ALL(fetch->news, fetch);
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
    porter_collect(&fetch->porter);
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
