#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

// The length of the plain character that starts `bytes`, or 0 if there is none.
static size_t plain_length(const uint8_t *bytes, size_t size) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &code);
    bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    bool layout = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return length > 0 && !control && !layout ? (size_t)length : 0;
}

static size_t plain_prefix(const char *text, size_t size) {
    size_t at = 0;
    for (size_t length = 1; at < size && length > 0; at += length) {
        length = plain_length((const uint8_t *)text + at, size - at);
    }
    return at;
}

bool text_is_plain(const char *text, size_t size) {
    return plain_prefix(text, size) == size;
}

void text_make_plain(char *text) {
    size_t size = strlen(text);
    for (size_t at = plain_prefix(text, size); at < size;
         at += plain_prefix(text + at, size - at)) {
        text[at] = '?';
    }
}

bool text_is_prose(const char *text, size_t size) {
    size_t at = plain_prefix(text, size);
    while (at < size && text[at] == '\n') {
        at += 1 + plain_prefix(text + at + 1, size - at - 1);
    }
    return at == size;
}

void text_make_prose(char *text) {
    char *to = text;
    for (const char *from = text, *end = text + strlen(text); from < end;) {
        size_t length = plain_length((const uint8_t *)from, (size_t)(end - from));
        if (length > 0) {
            memmove(to, from, length);
            to += length;
        } else if (from[0] != '\r' || from[1] != '\n') {
            *to++ = (char)(*from == '\n' || *from == '\r' ? '\n' : *from == '\t' ? ' ' : '?');
        }
        from += length > 0 ? length : 1;
    }
    *to = '\0';
}

void text_copy(char *to, size_t capacity, const char *from) {
    size_t size = strlen(from);
    if (size >= capacity) {
        size = capacity - 1;
        while (size > 0 && ((uint8_t)from[size] & 0xc0) == 0x80) {
            size--;
        }
    }
    memmove(to, from, size);
    to[size] = '\0';
}

static int fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_equal_folded(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return fold(*a) == fold(*b);
}

int text_find(const char *text, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        if (names[i] && text_equal_folded(text, names[i])) {
            return i;
        }
    }
    return -1;
}

Bytes text_bytes(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

bool text_next_field(Bytes *text, char separator, Bytes *field) {
    *field = *text;
    if (text->size == 0) {
        return false;
    }
    const uint8_t *end = memchr(text->data, separator, text->size);
    field->size = end ? (size_t)(end - text->data) : text->size;
    *text = bytes_after(*text, field->size + (end != NULL));
    *field = text_trim(*field);
    return true;
}

Bytes text_skip_bom(Bytes text) {
    bool marked = text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0;
    return marked ? bytes_after(text, 3) : text;
}

bool text_next_line(Bytes *text, Bytes *line) {
    if (text->size == 0) {
        return false;
    }
    size_t end = 0;
    while (end < text->size && text->data[end] != '\n' && text->data[end] != '\r') {
        end++;
    }
    *line = (Bytes){text->data, end};
    end += end < text->size && text->data[end] == '\r';
    end += end < text->size && text->data[end] == '\n';
    *text = bytes_after(*text, end);
    return true;
}

static bool is_blank(uint8_t byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

char *text_trimmed_copy(const char *text) {
    return alloc_text_from(text_trim(text_bytes(text)));
}

Bytes text_trim(Bytes text) {
    while (text.size > 0 && is_blank(text.data[0])) {
        text = bytes_after(text, 1);
    }
    while (text.size > 0 && is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf((char *)buffer_reserve(buffer, size + 1), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}
