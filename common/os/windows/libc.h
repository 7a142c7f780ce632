// What Sortie uses of the C library that Windows' own lacks. Every source is compiled after this.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier): the system's headers look for these
#define _FILE_OFFSET_BITS 64
#define _POSIX_THREAD_SAFE_FUNCTIONS 200112L
#define _WIN32_WINNT 0x0A00
// NOLINTEND(bugprone-reserved-identifier)
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define SDL_MAIN_HANDLED

#include <errno.h>
#include <stddef.h>

// Numbers that nothing there gives.
#define EDQUOT 200
#define ESTALE 201

#define putchar_unlocked(letter) putchar(letter)

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *strsep(char **rest, const char *separators);
