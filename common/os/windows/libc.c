// Linked into every program, ahead of the system's C library, to make that behave as Linux's does.
#include "common/os/windows/libc.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <winsock2.h>

// Lines end in a line feed alone, and the user's language is where a Unix program looks for it.
__attribute__((constructor)) static void start(void) {
    _fmode = _O_BINARY;
    for (int stream = 0; stream < 3; stream++) {
        _setmode(stream, _O_BINARY);
    }
    SetConsoleOutputCP(CP_UTF8);
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    char language[16];
    if (!getenv("LANG") && GetLocaleInfoA(GetUserDefaultUILanguage(), LOCALE_SISO639LANGNAME,
                                          language, sizeof language)) {
        _putenv_s("LANG", language);
    }
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    const char *start = bytes;
    for (size_t at = 0; at + wanted_size <= size; at++) {
        if (wanted_size == 0 ||
            (start[at] == *(const char *)wanted && memcmp(start + at, wanted, wanted_size) == 0)) {
            return (void *)(start + at);
        }
    }
    return NULL;
}

char *strsep(char **rest, const char *separators) {
    char *word = *rest;
    *rest = word ? strpbrk(word, separators) : NULL;
    if (*rest) {
        *(*rest)++ = '\0';
    }
    return word;
}

// The system's knows nothing of networks.
char *strerror(int cause) {
    return cause == EADDRINUSE               ? "Address already in use"
           : cause == EADDRNOTAVAIL          ? "Cannot assign requested address"
           : cause >= 0 && cause < _sys_nerr ? _sys_errlist[cause]
                                             : "Unknown error";
}

static void merge_sort(char *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *), char *spare) {
    if (count < 2) {
        return;
    }
    size_t half = count / 2 * size;
    merge_sort(items, count / 2, size, compare, spare);
    merge_sort(items + half, count - count / 2, size, compare, spare);
    const char *left = memcpy(spare, items, half);
    const char *right = items + half;
    for (char *to = items; left < spare + half; to += size) {
        const char **next =
            right < items + count * size && compare(left, right) > 0 ? &right : &left;
        memcpy(to, *next, size);
        *next += size;
    }
}

// The system's does not keep equal items in order, so a map could be read another way.
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *spare = calloc(count / 2 + 1, size);
    if (!spare) {
        abort();
    }
    merge_sort(items, count, size, compare, spare);
    free(spare);
}
