// Single zstd frames.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

void compress_append(Bytes plain, Buffer *out);

// Replaces what `plain` holds. The frame must state its size, which is checked against `limit`
// before anything is allocated.
bool decompress(Bytes frame, size_t limit, Buffer *plain, Error *error);
