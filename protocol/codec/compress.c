#include "protocol/codec/compress.h"

#include <assert.h>
#include <zstd.h>

enum {
    LEVEL = 3
};

void compress_append(Bytes plain, Buffer *out) {
    size_t room = ZSTD_compressBound(plain.size);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, buffer_reserve(out, room), room, plain.data, plain.size);
    ZSTD_freeCCtx(context);
    assert(!ZSTD_isError(size));
    out->size += size;
}

bool decompress(Bytes frame, size_t limit, Buffer *plain, Error *error) {
    unsigned long long claimed = ZSTD_getFrameContentSize(frame.data, frame.size);
    if (claimed > limit) { // "unknown" and "not a frame" are both huge numbers
        return FAIL(error, "compressed data is damaged, or over the limit of %zu bytes", limit);
    }
    plain->size = 0;
    size_t size = ZSTD_decompress(buffer_reserve(plain, (size_t)claimed), (size_t)claimed,
                                  frame.data, frame.size);
    if (ZSTD_isError(size)) {
        return FAIL(error, "compressed data is damaged: %s", ZSTD_getErrorName(size));
    }
    plain->size = size;
    return true;
}
