// What the messages about art hold, where that is not simply a part of a list.
#pragma once

#include "protocol/types/art_list.h"

// An ArtFile. With a size of zero, there is none.
typedef struct ArtFileRecord {
    Bytes digest;
    uint32_t size, kind, width, height;
} ArtFileRecord;

// The two lists that go with a map.
typedef struct ArtLists {
    uint32_t map_serial;
    ArtFileRecord map, looks;
} ArtLists;

// It replaces any earlier request. The files come end to end, in parts that carry its number.
typedef struct ArtRequest {
    uint32_t number;
    uint32_t skipped; // bytes of the first, which the client has
    Bytes digests;
} ArtRequest;

typedef struct ArtPart {
    uint32_t request;
    Bytes data;
} ArtPart;

// A whole file, in a recording.
typedef struct ArtContents {
    Bytes digest, contents;
} ArtContents;

// It points into `file`.
static inline ArtFileRecord art_file_record(const ArtFile *file) {
    return (ArtFileRecord){{file->digest.bytes, file->size ? DIGEST_BYTES : 0},
                           file->size,
                           file->kind,
                           file->width,
                           file->height};
}

static inline ArtFile art_file_from(const ArtFileRecord *record) {
    ArtFile file = {{{0}}, record->size, record->kind, record->width, record->height};
    if (record->digest.size != DIGEST_BYTES) {
        return (ArtFile){0};
    }
    memcpy(file.digest.bytes, record->digest.data, DIGEST_BYTES);
    return file;
}
