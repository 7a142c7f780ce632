// A folder of files that can all be had again, so that no failure here is worth reporting.
#pragma once

#include "common/base/alloc.h"

// Reads into an empty buffer, and notes that the file is still in use.
bool cache_read(const char *folder, const char *name, size_t limit, Buffer *contents);
void cache_write(const char *folder, const char *name, Bytes contents);

// What a file counts for. A small one counts for more, which bounds how many there can be.
int64_t cache_weight(int64_t size);

// Removes the files that were used longest ago, until the rest weigh no more than `limit`.
void cache_trim(const char *folder, int64_t limit);
