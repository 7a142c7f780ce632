// What a server sends as art, through fetching, decoding and drawing. An input is three packets (an
// image, a sound and a stray message) and then the records of a list. The fuzzer could never guess
// a digest or a zstd frame, so those are made right for it.
#include "client/core/art/fetch.h"
#include "common/net/keys.h"
#include "protocol/codec/compress.h"
#include "protocol/types/gallery.h"
#include "server/loader/map_art.h"
#include "tests/fuzz/fuzz.h"

enum {
    ROUNDS = 12,
    PART_BYTES = 100,
    CANVAS_SIDE = 8,
    MOST_CELLS = 4096, // more would only make a run slow
};

static ArtFile add_file(Gallery *gallery, Bytes contents, ArtFile file) {
    file.digest = digest_of(contents);
    file.size = (uint32_t)contents.size;
    gallery_add(gallery, &file.digest, contents);
    return file;
}

static ArtFile add_list(Gallery *gallery, Bytes records, Bytes image, Bytes sound) {
    Reader *reader = reader_create(FROM_FILE);
    Buffer plain = {0};
    Buffer packed = {0};
    Message message;
    for (Bytes rest = records; rest.size > 0 && reader_next(reader, &rest, &message, &(Error){0});
         records = rest) {
        if (message.type != MESSAGE_ART_FILE) {
            buffer_append(&plain, records.data, records.size - rest.size);
            continue;
        }
        ArtFile file = add_file(gallery, message.art_file.kind == ART_SOUND ? sound : image,
                                art_file_from(&message.art_file));
        message_write(&(Message){MESSAGE_ART_FILE, .art_file = art_file_record(&file)}, &plain);
    }
    buffer_append(&plain, records.data, records.size);
    compress_append(buffer_bytes(&plain), &packed);
    ArtFile list = add_file(gallery, buffer_bytes(&packed), (ArtFile){0});
    buffer_free(&packed);
    buffer_free(&plain);
    reader_destroy(reader);
    return list;
}

static void serve(ArtFetch *fetch, const Gallery *gallery, const ArtRequest *request) {
    for (size_t at = 0; at < request->digests.size; at += DIGEST_BYTES) {
        const GalleryFile *file =
            gallery_find(gallery, (const Digest *)(request->digests.data + at));
        for (Bytes rest = file ? buffer_bytes(&file->contents) : (Bytes){0}; rest.size > 0;) {
            Bytes part = {rest.data, rest.size < PART_BYTES ? rest.size : PART_BYTES};
            art_fetch_take(fetch,
                           &(Message){MESSAGE_ART_PART, .art_part = {request->number, part}});
            rest = bytes_after(rest, part.size);
        }
    }
}

static void draw(const Shelf *shelf) {
    const ArtList *list = &shelf_list(shelf)->list;
    Bitmap *images = ALLOC(Bitmap, list->file_count);
    for (int i = 0; i < list->file_count; i++) {
        images[i] = shelf_file(shelf, (uint32_t)i)->image;
    }
    Bitmap canvas = bitmap_make(CANVAS_SIDE, CANVAS_SIDE);
    if (list->cells <= MOST_CELLS) {
        painter_draw(list, images, 123456, vec2(-2, 1), &canvas);
    }
    FREE_ALL(canvas.rgba, images);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Bytes input = {data, size};
    Bytes image;
    Bytes sound;
    Bytes stray;
    if (!next_packet(&input, &image) || !next_packet(&input, &sound) ||
        !next_packet(&input, &stray)) {
        return 0;
    }
    Gallery gallery = {0};
    ArtFile list = add_list(&gallery, input, image, sound);
    Reader *reader = reader_create(FROM_SERVER);
    ArtFetch *fetch = art_fetch_create(NULL, false);
    art_fetch_on_connect(fetch);
    art_fetch_take(fetch, &(Message){MESSAGE_ART, .art = {1, art_file_record(&list)}});
    for (size_t round = 0; round < ROUNDS; round++) {
        Message request;
        Message message;
        art_fetch_update(fetch, 1);
        bool asks = art_fetch_ask(fetch, &request) && request.type == MESSAGE_WANT_ART;
        if (round == size % ROUNDS && reader_packet(reader, stray, &message, &(Error){0})) {
            art_fetch_take(fetch, &message);
        }
        if (asks) {
            serve(fetch, &gallery, &request.want_art);
        }
    }
    art_fetch_progress(fetch);
    if (shelf_is_whole(art_fetch_map(fetch))) {
        draw(art_fetch_map(fetch));
    }
    art_fetch_destroy(fetch);
    reader_destroy(reader);
    gallery_free(&gallery);
    return 0;
}
