// Getting the art of the map that the player is on, and the world's looks: from the cache, from the
// server or from a recording. Play never waits for it. A Session that is given one does the rest.
#pragma once

#include "client/core/art/shelf.h"
#include "protocol/codec/message.h"

typedef struct ArtFetch ArtFetch;

// `cache` is a folder, or NULL to keep nothing. With no thread it decodes as it goes, so that a
// test repeats exactly.
ArtFetch *art_fetch_create(const char *cache, bool has_thread);
void art_fetch_destroy(ArtFetch *fetch); // NULL is none

// Call it before anything else. Whatever cannot be read has the default look.
void art_fetch_read_recording(ArtFetch *fetch, const char *path);

// Call it often, with the serial of the map that is shown, or zero to stay as it is.
void art_fetch_update(ArtFetch *fetch, uint32_t map_serial);

// Good until the next update.
const Shelf *art_fetch_map(const ArtFetch *fetch);
const Shelf *art_fetch_looks(const ArtFetch *fetch);

// Who is talking to the player, as the looks name them; empty for nobody.
const char *art_fetch_speaker(const ArtFetch *fetch);

typedef struct ArtProgress {
    bool is_coming;      // something is still to come from the server
    int64_t had, total;  // bytes; the total grows as the lists arrive
    int64_t received;    // from the server, in all
    const char *trouble; // why the last file to be refused was; NULL if none has been
} ArtProgress;

ArtProgress art_fetch_progress(const ArtFetch *fetch);

// The rest are for the session.
void art_fetch_on_connect(ArtFetch *fetch);
void art_fetch_take(ArtFetch *fetch, const Message *message); // ignores what is not its business

// Whether there is something to tell the server. The message is good until the next call.
bool art_fetch_ask(ArtFetch *fetch, Message *message);
