#include "client/ui/settings/ini_edit.h"

#include "common/base/text.h"
#include "common/os/file.h"

#include <ctype.h>
#include <string.h>

enum {
    MAX_FILE = 1 << 20
};

// Spelt in any of the ways that ini_read takes.
static bool is_name(Bytes text, const char *name) {
    text = text_trim(text);
    bool is_same = text.size == strlen(name);
    for (size_t i = 0; is_same && i < text.size; i++) {
        is_same =
            name[i] == (text.data[i] == '-' || text.data[i] == ' ' ? '_' : tolower(text.data[i]));
    }
    return is_same;
}

static bool sets_key(Bytes line, const char *key) {
    size_t size = 0;
    while (size < line.size && line.data[size] != '=' && line.data[size] != ':') {
        size++;
    }
    return size < line.size && is_name((Bytes){line.data, size}, key);
}

// Whatever follows a heading on its line counts as a line of its own.
static bool next_line(Bytes *text, Bytes *line) {
    Bytes whole = *text;
    if (!text_next_line(text, line)) {
        return false;
    }
    Bytes trimmed = text_trim(*line);
    const uint8_t *end =
        trimmed.size > 0 && trimmed.data[0] == '[' ? memchr(trimmed.data, ']', trimmed.size) : NULL;
    if (end && end + 1 < trimmed.data + trimmed.size) {
        line->size = (size_t)(end + 1 - line->data);
        *text = bytes_after(whole, line->size);
    }
    return true;
}

static bool write_edited(Buffer *out, Bytes text, const char *section, const char *key,
                         const char *value, Error *error) {
    bool is_in_section = false;
    bool is_written = false;
    bool ok = true;
    for (Bytes line; ok && next_line(&text, &line);) {
        Bytes trimmed = text_trim(line);
        bool is_comment = trimmed.size > 0 && (trimmed.data[0] == ';' || trimmed.data[0] == '#');
        if (trimmed.size > 1 && trimmed.data[0] == '[') {
            is_in_section = is_name((Bytes){trimmed.data + 1, trimmed.size - 2}, section);
        }
        bool is_old = sets_key(bytes_after(trimmed, is_comment), key);
        if (is_old && is_in_section && !is_written) {
            ok = is_written = ini_write_text(out, key, value, error);
        } else if (!is_old || is_comment) {
            buffer_format(out, "%.*s\n", (int)line.size, line.data);
        }
    }
    if (ok && !is_written && !is_in_section) {
        buffer_format(out, "[%s]\n", section);
    }
    return ok && (is_written || ini_write_text(out, key, value, error));
}

bool ini_edit(const char *path, const char *section, const char *key, const char *value,
              Error *error) {
    Buffer old = {0};
    Buffer new = {0};
    bool ok = (!file_exists(path) || file_read(path, MAX_FILE, &old, error)) &&
              write_edited(&new, text_skip_bom(buffer_bytes(&old)), section, key, value, error) &&
              file_replace(path, buffer_bytes(&new), error);
    buffer_free(&old);
    buffer_free(&new);
    return ok;
}
