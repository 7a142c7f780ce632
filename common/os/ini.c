#include "common/os/ini.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "common/os/file.h"

#include <assert.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_INI_BYTES = 1 << 20,
    LINE_BYTES = MAX_INI_LINE_BYTES + 1,
};

typedef struct Parse {
    Bytes rest, after_heading; // the second is what followed a [section] on its line
    int line;
    bool awaits_setting; // inih has been given a line that should be one
    IniReader *read_setting;
    void *context;
    Buffer seen; // each "\nsection.key\n"
    bool has_failed;
    Error *error;
} Parse;

#define LINE_RULE "a line must be UTF-8 text of at most 196 bytes"
static_assert(MAX_INI_LINE_BYTES == 196, "the rule states the limit");

#define NO_BREAK_SPACE "\xc2\xa0" // text that is copied from a web page has them

static char *skip_spaces(char *text) {
    for (;; text += 2) {
        text += strspn(text, " \t");
        if (strncmp(text, NO_BREAK_SPACE, 2) != 0) {
            return text;
        }
    }
}

// It makes the spaces that are left plain ones.
static char *trim(char *text) {
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 2) + 1);
    }
    text = skip_spaces(text);
    text[text_trim(text_bytes(text)).size] = '\0';
    return text;
}

// inih knows nothing of quotes, and would cut a quoted value at " ;". So the signs that could start
// a comment pass through it in disguise.
#define HIDDEN_SEMICOLON "\1"
#define HIDDEN_HASH "\2"
#define HIDDEN_SIGNS HIDDEN_SEMICOLON HIDDEN_HASH

static void hide_signs(char *line) {
    for (char *at = line; *at; at++) {
        char *next = skip_spaces(at);
        if (next > at && (*next == ';' || *next == '#')) {
            *next = *(*next == ';' ? HIDDEN_SEMICOLON : HIDDEN_HASH);
        }
    }
}

// Takes off its quotes, which count only round the whole of it, and any comment.
static char *unquote(char *value) {
    char *close = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    while (close && !strchr(";#" HIDDEN_SIGNS, *skip_spaces(close + 1))) {
        close = strchr(close + 1, *value);
    }
    if (!close) {
        value[strcspn(value, HIDDEN_SIGNS)] = '\0';
        return trim(value);
    }
    *close = '\0';
    for (char *sign = value; (sign = strpbrk(sign, HIDDEN_SIGNS));) {
        *sign = *sign == *HIDDEN_SEMICOLON ? ';' : '#';
    }
    return value + 1;
}

static char *refuse_line(Parse *parse, const char *why) {
    error_format(parse->error, "%s", why);
    parse->has_failed = true;
    return NULL;
}

// Lines go in trimmed, or inih would take an indented one for the rest of the line before. And it
// would pass over whatever follows a heading, so that goes in as a line of its own.
static char *next_line(char *line, int capacity, void *stream) {
    Parse *parse = stream;
    Bytes next = parse->after_heading;
    if (parse->awaits_setting) {
        return refuse_line(parse, "expected [section] or key = value");
    }
    if (parse->has_failed || (next.size == 0 && !text_next_line(&parse->rest, &next))) {
        return NULL;
    }
    parse->line += parse->after_heading.size == 0;
    next = text_trim(next);
    next.size = next.size > 0 && (next.data[0] == '#' || next.data[0] == ';') ? 0 : next.size;
    if (next.size > MAX_INI_LINE_BYTES || memchr(next.data, '\0', next.size)) {
        return refuse_line(parse, LINE_RULE);
    }
    snprintf(line, (size_t)capacity, "%.*s", (int)next.size, next.data);
    char *start = skip_spaces(line);
    char *heading_end = *start == '[' ? strchr(start, ']') : NULL;
    parse->after_heading =
        heading_end ? bytes_after(next, (size_t)(heading_end + 1 - line)) : (Bytes){0};
    parse->awaits_setting = !heading_end && !strchr(";#", *start);
    memmove(line, start, strlen(start) + 1);
    hide_signs(line);
    return line;
}

static char *fold(char *name) {
    name = trim(name);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter == '-' || *letter == ' '   ? '_'
                         : *letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a'
                                                            : *letter);
    }
    return name;
}

static int take_setting(void *context, const char *section, const char *key, const char *value) {
    Parse *parse = context;
    char copies[3][LINE_BYTES];
    char entry[2 * LINE_BYTES + 3];
    TEXT_COPY(copies[0], section);
    TEXT_COPY(copies[1], key);
    TEXT_COPY(copies[2], value);
    section = fold(copies[0]);
    key = fold(copies[1]);
    value = unquote(skip_spaces(copies[2]));
    parse->awaits_setting = false;
    size_t size = (size_t)snprintf(entry, sizeof entry, "\n%s.%s\n", section, key);
    bool is_new =
        parse->seen.size == 0 || !memmem(parse->seen.bytes, parse->seen.size, entry, size);
    buffer_append(&parse->seen, entry, size);
    parse->has_failed = !(is_new || FAIL(parse->error, "%s is set twice", key)) ||
                        !parse->read_setting(parse->context, section, key, value, parse->error);
    return !parse->has_failed;
}

bool ini_read(const char *path, IniReader *read_setting, void *context, Error *error) {
    Buffer text = {0};
    bool ok = file_read(path, MAX_INI_BYTES, &text, error);
    Parse parse = {text_skip_bom(buffer_bytes(&text)), .read_setting = read_setting,
                   .context = context, .error = error};
    if (ok &&
        (ini_parse_stream(next_line, &parse, take_setting, &parse) != 0 || parse.has_failed)) {
        ok = FAIL_AT(error, "%s: line %d", path, parse.line);
    }
    buffer_free(&parse.seen);
    buffer_free(&text);
    return ok;
}

bool ini_write_text(Buffer *out, const char *key, const char *value, Error *error) {
    bool is_bare = !strpbrk(value, "#;\"'") && !strstr(value, NO_BREAK_SPACE) &&
                   text_trim(text_bytes(value)).size == strlen(value);
    const char *quote = is_bare ? "" : strchr(value, '"') ? "'" : "\"";
    char line[LINE_BYTES];
    if (snprintf(line, sizeof line, "%s = %s%s%s", key, quote, value, quote) > MAX_INI_LINE_BYTES ||
        strpbrk(value, quote) || strpbrk(value, "\r\n")) {
        return FAIL(error,
                    "%s cannot go in a file: a line has at most %d bytes, and one kind of quote",
                    key, MAX_INI_LINE_BYTES);
    }
    buffer_format(out, "%s\n", line);
    return true;
}

bool ini_read_bool(const char *key, const char *value, bool *result, Error *error) {
    static const char *const WORDS[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    int word = text_find(value, WORDS, COUNT_OF(WORDS));
    *result = word % 2 == 1;
    return word >= 0 || FAIL(error, "%s takes yes or no, not '%s'", key, value);
}
