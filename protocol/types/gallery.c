#include "protocol/types/gallery.h"

void gallery_free(Gallery *gallery) {
    for (int i = 0; i < gallery->count; i++) {
        buffer_free(&gallery->files[i].contents);
    }
    free(gallery->files);
    *gallery = (Gallery){0};
}

// Where it is, or would go.
static int place_of(const Gallery *gallery, const Digest *digest) {
    int low = 0;
    for (int high = gallery->count; low < high;) {
        int middle = (low + high) / 2;
        if (memcmp(gallery->files[middle].digest.bytes, digest->bytes, DIGEST_BYTES) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const GalleryFile *gallery_find(const Gallery *gallery, const Digest *digest) {
    int place = place_of(gallery, digest);
    return place < gallery->count && digest_equal(&gallery->files[place].digest, digest)
               ? &gallery->files[place]
               : NULL;
}

void gallery_add(Gallery *gallery, const Digest *digest, Bytes contents) {
    if (gallery_find(gallery, digest)) {
        return;
    }
    int place = place_of(gallery, digest);
    GalleryFile *last = APPEND(gallery->files, gallery->count);
    GalleryFile *file = &gallery->files[place];
    memmove(file + 1, file, (size_t)(last - file) * sizeof *file);
    *file = (GalleryFile){.digest = *digest};
    buffer_append(&file->contents, contents.data, contents.size);
    gallery->bytes += (int64_t)contents.size;
}
