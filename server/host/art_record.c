#include "server/host/art_record.h"

bool art_record_files(RecordingWriter *writer, const Gallery *gallery, Gallery *kept,
                      Error *error) {
    for (int i = 0; i < gallery->count; i++) {
        const GalleryFile *file = &gallery->files[i];
        if (gallery_find(kept, &file->digest)) {
            continue;
        }
        gallery_add(kept, &file->digest, (Bytes){0});
        ArtContents contents = {{file->digest.bytes, DIGEST_BYTES}, buffer_bytes(&file->contents)};
        recording_add(writer, STREAM_ART,
                      &(Message){MESSAGE_ART_CONTENTS, .art_contents = contents});
        if (!recording_flush(writer, error)) {
            return false;
        }
    }
    return true;
}

void art_record_site(RecordingWriter *writer, const Site *site) {
    const Atlas *atlas = site->world->atlas;
    ArtNews news = {site->serial, art_file_record(&atlas->maps[site->map].art),
                    art_file_record(&atlas->looks)};
    if (news.map.size > 0 || news.looks.size > 0) {
        recording_add(writer, STREAM_ART, &(Message){MESSAGE_ART, .art = news});
    }
}
