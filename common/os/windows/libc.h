// What Sortie uses of the C library that Windows' own lacks. Every source is compiled after this.
#pragma once

#include <errno.h>
#include <stddef.h>

// Numbers that nothing there gives.
#define EDQUOT 200
#define ESTALE 201

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *strsep(char **rest, const char *separators);
