// JSON written straight to text, for the lines that are written many times a second. As a jansson
// tree, a view costs several times the ticks that it shows.
#pragma once

#include "common/base/alloc.h"
#include "common/base/vec2.h"

#include <jansson.h>
#include <stdio.h>

// Each adds a member to the object that is open or, with a NULL key, an item to the list. Keys are
// the program's own: under 60 bytes, and in no need of escaping.
void out_open(Buffer *out, const char *key, char bracket);
void out_close(Buffer *out, char bracket);
void out_int(Buffer *out, const char *key, int64_t value);
void out_bool(Buffer *out, const char *key, bool value);
void out_text(Buffer *out, const char *key, const char *text);    // NULL is null
void out_text_if(Buffer *out, const char *key, const char *text); // NULL or empty is left out
void out_value(Buffer *out, const char *key, json_t *value);      // releases it

// Briefly if that reads back to the same float: 0.1, and not 0.100000001.
void out_real(Buffer *out, const char *key, float value);
void out_point(Buffer *out, const char *key, Vec2 point);

// Writes it as one line, and empties it. False if the stream has failed.
bool out_line(Buffer *out, FILE *stream);
