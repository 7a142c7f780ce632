// JSON written straight to text, for the lines that are written many times a second. As a jansson
// tree, a view costs several times the ticks that it shows.
#pragma once

#include "common/base/alloc.h"
#include "common/base/vec2.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_KEY = 64, // with its comma, quotes and colon
    LONGEST_NUMBER = 32,
};

// Begins a member of the object that is open or, with a NULL key, an item of the list, and leaves
// room for a number. Keys are the program's own: under 60 bytes, and in no need of escaping. It is
// inline so that a key's length is known, and copying it needs no loop.
static inline __attribute__((always_inline)) Buffer *out_key(Buffer *out, const char *key) {
    size_t room = LONGEST_KEY + LONGEST_NUMBER;
    uint8_t *at =
        out->size + room < out->capacity ? out->bytes + out->size : buffer_reserve(out, room);
    *at = ',';
    at += out->size > 0 && at[-1] != '{' && at[-1] != '[' && at[-1] != '\n';
    if (key) {
        size_t length = strlen(key);
        memcpy(at + 1, key, length + 1);
        at[0] = at[length + 1] = '"';
        at[length + 2] = ':';
        at += length + 3;
    }
    out->size = (size_t)(at - out->bytes);
    return out;
}

// What may follow a key.
void out_put_mark(Buffer *out, char mark);
void out_put_int(Buffer *out, int64_t value);
void out_put_bool(Buffer *out, bool value);
void out_put_text(Buffer *out, const char *text); // NULL is null
void out_put_value(Buffer *out, json_t *value);   // releases it

// Briefly if that reads back to the same float: 0.1, and not 0.100000001.
void out_put_real(Buffer *out, float value);
void out_put_point(Buffer *out, Vec2 point);

#define out_open(out, key, bracket) out_put_mark(out_key(out, key), bracket)
#define out_close(out, bracket) out_put_mark(out, bracket)
#define out_int(out, key, ...) out_put_int(out_key(out, key), __VA_ARGS__)
#define out_bool(out, key, ...) out_put_bool(out_key(out, key), __VA_ARGS__)
#define out_text(out, key, ...) out_put_text(out_key(out, key), __VA_ARGS__)
#define out_value(out, key, ...) out_put_value(out_key(out, key), __VA_ARGS__)
#define out_real(out, key, ...) out_put_real(out_key(out, key), __VA_ARGS__)
#define out_point(out, key, ...) out_put_point(out_key(out, key), __VA_ARGS__)

void out_text_if(Buffer *out, const char *key, const char *text); // NULL or empty is left out

// Writes it as one line, and empties it. False if the stream has failed.
bool out_line(Buffer *out, FILE *stream);
