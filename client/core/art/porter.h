// The slow work of filling shelves, off the frame: reading and writing the cache, and decoding.
#pragma once

#include "client/core/art/shelf.h"
#include "common/os/worker.h"
#include "protocol/types/gallery.h"

enum {
    MAX_ART_CACHE_BYTES = 512 << 20
};

typedef struct Porter {
    Worker *worker;
    char *cache;      // a folder, or NULL
    Gallery recorded; // looked in first; it must not change once there is work
    int busy;         // jobs that have not been taken back
    int64_t written;  // since the cache was last trimmed
    Error trouble;    // with the last file that was refused; empty for none
} Porter;

Porter porter_make(const char *cache, bool has_thread);

// Call it before any shelf that it has worked for goes away.
void porter_free(Porter *porter);

// Each makes the slot busy. The first looks in the cache; the second takes what has arrived.
void porter_seek(Porter *porter, Shelf *shelf, int slot);
void porter_deliver(Porter *porter, Shelf *shelf, int slot);

// Puts what is done on its shelf, unless that has another list by now. It never waits.
void porter_collect(Porter *porter);
