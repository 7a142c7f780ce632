#include "server/host/bans.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "server/host/players.h"

#include <string.h>

// Where the key is among the bans, or would go.
static int place_of(const Host *host, const PublicKey *key) {
    int low = 0;
    for (int high = host->ban_count; low < high;) {
        int middle = (low + high) / 2;
        bool is_before = memcmp(host->bans[middle].key.bytes, key->bytes, KEY_BYTES) < 0;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

Ban *bans_find(const Host *host, const PublicKey *key) {
    int place = place_of(host, key);
    return place < host->ban_count && key_equal(&host->bans[place].key, key) ? &host->bans[place]
                                                                             : NULL;
}

void bans_restore(Host *host, Bytes keys) {
    for (size_t at = 0; at < keys.size; at += KEY_BYTES) {
        memcpy(APPEND(host->bans, host->ban_count)->key.bytes, keys.data + at, KEY_BYTES);
    }
}

void host_ban(Host *host, const PublicKey *key) {
    if (!bans_find(host, key)) {
        int place = place_of(host, key);
        Ban *last = APPEND(host->bans, host->ban_count);
        Ban *ban = &host->bans[place];
        memmove(ban + 1, ban, (size_t)(last - ban) * sizeof *ban);
        *ban = (Ban){.key = *key};
    }
    players_expel(host, key, GOODBYE_BANNED, BANNED_TEXT);
}

void bans_lift(Host *host, const PublicKey *key) {
    Ban *ban = bans_find(host, key);
    if (ban) {
        memmove(ban, ban + 1, (size_t)(host->bans + --host->ban_count - ban) * sizeof *ban);
    }
}

bool host_load_bans(Host *host, const char *path, Error *error) {
    Buffer contents = {0};
    bool ok = file_read(path, MAX_FILE_BYTES, &contents, error);
    Bytes text = text_skip_bom(buffer_bytes(&contents));
    Bytes line;
    for (int number = 1; ok && text_next_line(&text, &line); number++) {
        const uint8_t *comment = memchr(line.data, '#', line.size);
        line = text_trim((Bytes){line.data, comment ? (size_t)(comment - line.data) : line.size});
        PublicKey key;
        if (key_parse(line, &key)) {
            host_ban(host, &key);
            bans_find(host, &key)->is_in_file = true;
        } else if (line.size > 0) {
            ok = FAIL(error, "%s: line %d is not a key of 64 hexadecimal digits", path, number);
        }
    }
    buffer_free(&contents);
    return ok;
}
