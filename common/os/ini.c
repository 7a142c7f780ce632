#include "common/os/ini.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/file.h"

#include <ini.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_INI_BYTES = 1 << 20,
    LINE_BYTES = MAX_INI_LINE_BYTES + 1,
    HIDDEN_SEMICOLON = '\n', // which no line holds
};

typedef struct Parse {
    Bytes rest;
    int line;
    IniReader *read_setting;
    void *context;
    Buffer seen; // each "\nsection.key\n"
    bool has_failed;
    Error *error;
} Parse;

// Lines go in trimmed, or inih would take an indented one for the rest of the line before.
static char *next_line(char *line, int capacity, void *stream) {
    Parse *parse = stream;
    Bytes next;
    if (parse->has_failed || !text_next_line(&parse->rest, &next)) {
        return NULL;
    }
    parse->line++;
    next = text_trim(next);
    next.size = next.size > 0 && (next.data[0] == '#' || next.data[0] == ';') ? 0 : next.size;
    if (next.size > MAX_INI_LINE_BYTES || memchr(next.data, '\0', next.size)) {
        error_format(parse->error, "a line must be UTF-8 text of at most %d bytes",
                     MAX_INI_LINE_BYTES);
        parse->has_failed = true;
        return NULL;
    }
    snprintf(line, (size_t)capacity, "%.*s", (int)next.size, next.data);
    // Text copied from a web page has no-break spaces. Only in quotes can they be meant.
    for (char *space = line;
         (space = strstr(space, "\xc2\xa0")) && space < line + strcspn(line, "\"'");) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 2) + 1);
    }
    // inih would take a semicolon for a comment even in quotes.
    char *open = line + strcspn(line, "\"';");
    char *close = *open && *open != ';' ? strchr(open + 1, *open) : NULL;
    for (char *letter = open; close && letter < close; letter++) {
        *letter = (char)(*letter == ';' ? HIDDEN_SEMICOLON : *letter);
    }
    return line;
}

static void fold(const char *name, char folded[LINE_BYTES]) {
    Bytes trimmed = text_trim(text_bytes(name));
    snprintf(folded, LINE_BYTES, "%.*s", (int)trimmed.size, trimmed.data);
    for (char *letter = folded; *letter; letter++) {
        *letter = (char)(*letter == '-' || *letter == ' '   ? '_'
                         : *letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a'
                                                            : *letter);
    }
}

// Takes off the quotes or, with none, a # comment.
static void unquote(const char *value, char bare[LINE_BYTES]) {
    const char *close = value[0] == '"' || value[0] == '\'' ? strchr(value + 1, value[0]) : NULL;
    size_t size = 0;
    while (value[size] && !(size > 0 && value[size] == '#' &&
                            (value[size - 1] == ' ' || value[size - 1] == '\t') &&
                            (!close || value + size > close))) {
        size++;
    }
    Bytes text = text_trim((Bytes){(const uint8_t *)value, size});
    bool is_quoted = close && close == value + text.size - 1;
    snprintf(bare, LINE_BYTES, "%.*s", (int)text.size - 2 * is_quoted, text.data + is_quoted);
    for (char *hidden = bare; (hidden = strchr(hidden, HIDDEN_SEMICOLON));) {
        *hidden = ';';
    }
}

static int take_setting(void *context, const char *section, const char *key, const char *value) {
    Parse *parse = context;
    char names[2][LINE_BYTES];
    char bare[LINE_BYTES];
    char entry[2 * LINE_BYTES + 3];
    fold(section, names[0]);
    fold(key, names[1]);
    unquote(value ? value : "", bare);
    size_t size = (size_t)snprintf(entry, sizeof entry, "\n%s.%s\n", names[0], names[1]);
    bool is_new =
        parse->seen.size == 0 || !memmem(parse->seen.bytes, parse->seen.size, entry, size);
    buffer_append(&parse->seen, entry, size);
    parse->has_failed =
        !(is_new || FAIL(parse->error, "%s is set twice", names[1])) ||
        !parse->read_setting(parse->context, names[0], names[1], bare, parse->error);
    return !parse->has_failed;
}

bool ini_read(const char *path, IniReader *read_setting, void *context, Error *error) {
    Buffer text = {0};
    bool ok = file_read(path, MAX_INI_BYTES, &text, error);
    Parse parse = {text_skip_bom(buffer_bytes(&text)), .read_setting = read_setting,
                   .context = context, .error = error};
    int bad_line = ok ? ini_parse_stream(next_line, &parse, take_setting, &parse) : 0;
    if (bad_line != 0 && (!parse.has_failed || bad_line < parse.line)) {
        ok = FAIL(error, "%s: line %d: expected [section] or key = value", path, bad_line);
    } else if (parse.has_failed) {
        ok = FAIL_AT(error, "%s: line %d", path, parse.line);
    }
    buffer_free(&parse.seen);
    buffer_free(&text);
    return ok;
}

bool ini_write_text(FILE *out, const char *key, const char *value, Error *error) {
    bool is_bare = !strpbrk(value, "#;\"'") && !strstr(value, "\xc2\xa0") &&
                   text_trim(text_bytes(value)).size == strlen(value);
    const char *quote = is_bare ? "" : strchr(value, '"') ? "'" : "\"";
    char line[LINE_BYTES];
    if (snprintf(line, sizeof line, "%s = %s%s%s", key, quote, value, quote) > MAX_INI_LINE_BYTES ||
        strpbrk(value, quote) || strpbrk(value, "\r\n")) {
        return FAIL(error,
                    "%s cannot go in a file: a line has at most %d bytes, and one kind of quote",
                    key, MAX_INI_LINE_BYTES);
    }
    fprintf(out, "%s\n", line);
    return true;
}

bool ini_read_bool(const char *key, const char *value, bool *result, Error *error) {
    static const char *const WORDS[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    int word = text_find(value, WORDS, COUNT_OF(WORDS));
    *result = word % 2 == 1;
    return word >= 0 || FAIL(error, "%s takes yes or no, not '%s'", key, value);
}

// The number of letters that must be added, dropped or changed.
static int edit_distance(const char *typed, const char *name) {
    int row[LINE_BYTES + 1];
    int length = int_min((int)strlen(typed), LINE_BYTES);
    for (int i = 0; i <= length; i++) {
        row[i] = i;
    }
    for (; *name; name++) {
        int diagonal = row[0]++;
        for (int i = 1; i <= length; i++) {
            int changed = diagonal + (typed[i - 1] != *name);
            diagonal = row[i];
            row[i] = int_min(changed, 1 + int_min(row[i], row[i - 1]));
        }
    }
    return row[length];
}

void guess_consider(Guess *guess, const char *name) {
    int distance = edit_distance(guess->typed, name);
    if (!guess->best || distance < guess->distance) {
        *guess = (Guess){guess->typed, name, distance};
    }
}
