// Files of art, each kept once and found by its content: images, sounds and packed lists.
#pragma once

#include "protocol/types/art_list.h"

typedef struct GalleryFile {
    Digest digest;
    Buffer contents;
} GalleryFile;

// Zeroed is empty. Release with gallery_free.
typedef struct Gallery {
    GalleryFile *files; // in order of digest
    int count;
    int64_t bytes;
} Gallery;

void gallery_free(Gallery *gallery);

// Keeps a copy, unless it has one.
void gallery_add(Gallery *gallery, const Digest *digest, Bytes contents);

// NULL if it has none.
const GalleryFile *gallery_find(const Gallery *gallery, const Digest *digest);
