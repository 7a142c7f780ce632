// What one connection has asked for, and been sent, of the world's art. Zeroed is nothing.
#pragma once

#include "protocol/types/art_list.h"

typedef struct ArtSent {
    bool watches;
    uint32_t map_serial; // whose lists it has been told of
    uint64_t speaker;    // a hash of the last that it was told of
    int64_t allowance;   // bytes that it may yet have on this map

    uint32_t request;
    Digest wanted[ART_FILES_AT_ONCE]; // not pointers, since a reload replaces the files
    int wanted_count, done_count;
    size_t offset; // in the next of those
    float rate;    // bytes a second, of late
} ArtSent;
