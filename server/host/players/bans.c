#include "server/host/players/bans.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "protocol/types/limits.h"

#include <string.h>

// Where the key is among the bans, or would go.
static int place_of(const Bans *bans, const PublicKey *key) {
    int low = 0;
    for (int high = bans->count; low < high;) {
        int middle = (low + high) / 2;
        bool is_before = memcmp(bans->list[middle].key.bytes, key->bytes, KEY_BYTES) < 0;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

const Ban *bans_find(const Bans *bans, const PublicKey *key) {
    int place = place_of(bans, key);
    return place < bans->count && key_equal(&bans->list[place].key, key) ? &bans->list[place]
                                                                         : NULL;
}

Bans bans_make(Bytes keys) {
    Bans bans = {0};
    for (size_t at = 0; at < keys.size; at += KEY_BYTES) {
        memcpy(APPEND(bans.list, bans.count)->key.bytes, keys.data + at, KEY_BYTES);
    }
    return bans;
}

void bans_free(Bans *bans) {
    free(bans->list);
}

void bans_add(Bans *bans, const PublicKey *key) {
    if (!bans_find(bans, key)) {
        int place = place_of(bans, key);
        Ban *last = APPEND(bans->list, bans->count);
        Ban *ban = &bans->list[place];
        memmove(ban + 1, ban, (size_t)(last - ban) * sizeof *ban);
        *ban = (Ban){.key = *key};
    }
}

void bans_add_from_file(Bans *bans, const PublicKey *key) {
    bans_add(bans, key);
    bans->list[place_of(bans, key)].is_in_file = true;
}

void bans_lift(Bans *bans, const PublicKey *key) {
    if (bans_find(bans, key)) {
        Ban *ban = &bans->list[place_of(bans, key)];
        memmove(ban, ban + 1, (size_t)(bans->list + --bans->count - ban) * sizeof *ban);
    }
}

bool bans_read_file(Bans *bans, const char *path, Error *error) {
    Buffer contents = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &contents, error);
    Bytes text = text_skip_bom(buffer_bytes(&contents));
    Bytes line;
    for (int number = 1; ok && text_next_line(&text, &line); number++) {
        const uint8_t *comment = memchr(line.data, '#', line.size);
        line = text_trim((Bytes){line.data, comment ? (size_t)(comment - line.data) : line.size});
        PublicKey key;
        if (key_parse(line, &key)) {
            bans_add_from_file(bans, &key);
        } else if (line.size > 0) {
            ok = FAIL(error, "%s: line %d is not a key of 64 hexadecimal digits", path, number);
        }
    }
    buffer_free(&contents);
    return ok;
}
