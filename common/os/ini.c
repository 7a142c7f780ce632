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
    char value[LINE_BYTES]; // of that line
    bool awaits_setting;    // inih has been given a line that should be one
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

static void make_spaces_plain(char *text) {
    for (char *space = text; (space = strstr(space, NO_BREAK_SPACE));) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 2) + 1);
    }
}

// A quote counts only at the start of a value, and is closed by one at its end.
static char *closing_quote(char *value) {
    char *close = value[0] == '"' || value[0] == '\'' ? value : NULL;
    while (close && (close = strchr(close + 1, value[0])) &&
           !strchr(";#", *skip_spaces(close + 1))) {
    }
    return close;
}

// inih knows nothing of quotes or of # after a value, so the value is taken off the line here.
static void take_value(Parse *parse, char *line) {
    char *sign = line + strcspn(line, "=:");
    if (!*sign) {
        return;
    }
    char *value = skip_spaces(sign + 1);
    char *close = closing_quote(value);
    Bytes text = {(const uint8_t *)value + 1, close ? (size_t)(close - value - 1) : 0};
    if (!close) {
        make_spaces_plain(sign);
        char *end = sign + 1;
        while (*end && !((*end == ';' || *end == '#') && (end[-1] == ' ' || end[-1] == '\t'))) {
            end++;
        }
        text = text_trim((Bytes){(const uint8_t *)sign + 1, (size_t)(end - sign - 1)});
    }
    snprintf(parse->value, sizeof parse->value, "%.*s", (int)text.size, text.data);
    sign[1] = '\0';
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
    if (parse->awaits_setting) {
        take_value(parse, start);
    }
    memmove(line, start, strlen(start) + 1);
    make_spaces_plain(line);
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

static int take_setting(void *context, const char *section, const char *key, const char *value) {
    Parse *parse = context;
    char names[2][LINE_BYTES];
    char entry[2 * LINE_BYTES + 3];
    fold(section, names[0]);
    fold(key, names[1]);
    (void)value;
    parse->awaits_setting = false;
    size_t size = (size_t)snprintf(entry, sizeof entry, "\n%s.%s\n", names[0], names[1]);
    bool is_new =
        parse->seen.size == 0 || !memmem(parse->seen.bytes, parse->seen.size, entry, size);
    buffer_append(&parse->seen, entry, size);
    parse->has_failed =
        !(is_new || FAIL(parse->error, "%s is set twice", names[1])) ||
        !parse->read_setting(parse->context, names[0], names[1], parse->value, parse->error);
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
