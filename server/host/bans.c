#include "server/host/bans.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "server/host/players.h"

#include <string.h>

Ban *bans_find(const Host *host, const PublicKey *key) {
    for (int i = 0; i < host->ban_count; i++) {
        if (key_equal(&host->bans[i].key, key)) {
            return &host->bans[i];
        }
    }
    return NULL;
}

void host_ban(Host *host, const PublicKey *key) {
    if (!bans_find(host, key)) {
        *APPEND(host->bans, host->ban_count) = (Ban){.key = *key};
    }
    players_expel(host, key, GOODBYE_BANNED, BANNED_TEXT);
}

void bans_lift(Host *host, const PublicKey *key) {
    Ban *ban = bans_find(host, key);
    if (ban) {
        *ban = host->bans[--host->ban_count];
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
