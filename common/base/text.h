// Text from outside. "Plain" means valid UTF-8 with nothing that a terminal or a log would act on:
// no control characters, line separators or changes of writing direction.
#pragma once

#include "common/base/alloc.h"

#include <stdbool.h>

bool text_is_plain(const char *text, size_t size);

// Replaces each byte that keeps `text` from being plain with '?'.
void text_make_plain(char *text);

// Prose is plain text that may have line feeds. Making it so turns other line ends into those.
bool text_is_prose(const char *text, size_t size);
void text_make_prose(char *text);

// Copies as much as fits, never half a character, and always terminates.
void text_copy(char *to, size_t capacity, const char *from);
#define TEXT_COPY(array, from) text_copy((array), sizeof(array), (from))

// Ignores the case of ASCII letters, whatever the locale.
bool text_equal_folded(const char *a, const char *b);

// The position of `text` among `names`, ignoring case, or -1. NULL names are skipped.
int text_find(const char *text, const char *const *names, int count);

Bytes text_bytes(const char *text);
Bytes text_skip_bom(Bytes text);

// Takes what comes before the next `separator` off `text`, and trims it. False once nothing is
// left.
bool text_next_field(Bytes *text, char separator, Bytes *field);

// Takes the next line off `text`, without its LF, CRLF or CR. False once nothing is left.
bool text_next_line(Bytes *text, Bytes *line);

// `text` without the spaces, tabs and line ends at either end.
Bytes text_trim(Bytes text);
char *text_trimmed_copy(const char *text); // release with free()

// Has the compiler check the format at that place among the arguments, and those that follow it.
#if defined _WIN32 && !defined __clang__ // there, gcc takes printf to mean Microsoft's
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#endif

// Appends the text, and after it a zero that is not counted.
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
