#include "client/core/known_servers.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "protocol/types/limits.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool is_line_for(Bytes line, const char *server) {
    size_t size = strlen(server);
    return line.size >= size && strncasecmp((const char *)line.data, server, size) == 0 &&
           (line.size == size || line.data[size] == ' ' || line.data[size] == '\t');
}

bool known_servers_find(const char *path, const char *server, bool *found, PublicKey *key,
                        Error *error) {
    *found = false;
    Buffer contents = {0};
    bool ok = !file_exists(path) || file_read(path, MAX_FILE_BYTES, &contents, error);
    Bytes text = text_skip_bom(buffer_bytes(&contents));
    if (text.size > 0 && memchr(text.data, 0, text.size)) {
        ok = FAIL(error, "%s: this is not UTF-8 text", path);
    }
    Bytes line;
    for (int number = 1; ok && !*found && text_next_line(&text, &line); number++) {
        line = text_trim(line);
        *found = is_line_for(line, server);
        ok =
            !*found || key_parse(text_trim(bytes_after(line, strlen(server))), key) ||
            FAIL(error, "%s: line %d does not end in a key of 64 hexadecimal digits", path, number);
    }
    buffer_free(&contents);
    return ok;
}

bool known_servers_add(const char *path, const char *server, const PublicKey *key, Error *error) {
    Buffer contents = {0};
    if (file_exists(path) && !file_read(path, MAX_FILE_BYTES, &contents, error)) {
        return false;
    }
    bool unfinished =
        contents.size > 0 && contents.bytes[contents.size - 1] != '\n'; // by an editor
    buffer_free(&contents);
    char line[512];
    int size = snprintf(line, sizeof line, "%s%s %s\n", unfinished ? "\n" : "", server,
                        key_text(key).text);
    return file_append(path, (Bytes){(const uint8_t *)line, (size_t)size}, error);
}
