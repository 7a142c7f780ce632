#include "server/formats/tiled/cells.h"

#include "common/base/text.h"
#include "protocol/types/limits.h"
#include "server/formats/tiled/node.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    GID_BYTES = 4,
    FARTHEST_BLOCK = 1 << 29,
    ZLIB_OR_GZIP = MAX_WBITS + 32
};

static bool read_block(Block *block, int64_t *total, Error *error) {
    if (!node_integer(block->node, "x", -FARTHEST_BLOCK, FARTHEST_BLOCK, &block->x, error) ||
        !node_integer(block->node, "y", -FARTHEST_BLOCK, FARTHEST_BLOCK, &block->y, error) ||
        !node_integer(block->node, "width", 0, INT32_MAX, &block->width, error) ||
        !node_integer(block->node, "height", 0, INT32_MAX, &block->height, error)) {
        return false;
    }
    if (block->width * block->height > (int64_t)MAX_MAP_TILES_A_SIDE * MAX_MAP_TILES_A_SIDE) {
        return FAIL(error, "it is %" PRId64 "x%" PRId64 " tiles; the limit is %dx%d", block->width,
                    block->height, MAX_MAP_TILES_A_SIDE, MAX_MAP_TILES_A_SIDE);
    }
    *total += block->width * block->height;
    return *total <= MAX_CELLS ||
           FAIL(error, "the layers together have over the limit of %" PRId64 " tiles", MAX_CELLS);
}

bool cells_list_blocks(const json_t *layer, const json_t *map, Block **blocks, int *count,
                       int64_t *total, Error *error) {
    const json_t *chunks;
    if (!node_list(layer, "chunks", &chunks, error)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        Block *block = APPEND(*blocks, *count);
        *block = (Block){json_array_get(chunks, i), layer, 0, 0, -1, -1};
        if (!read_block(block, total, error)) {
            return node_fail_at(block->node, "chunk", error);
        }
    }
    if (chunks ||
        node_is_true(map, "infinite")) { // an infinite layer with nothing on it has no chunks
        return true;
    }
    Block *block = APPEND(*blocks, *count);
    *block = (Block){layer, layer, 0, 0, -1, -1};
    return node_integer(map, "width", 0, INT32_MAX, &block->width, error) &&
           node_integer(map, "height", 0, INT32_MAX, &block->height, error) &&
           read_block(block, total, error);
}

static bool is_space(uint8_t byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

// Takes one gid and the comma after it. The last may have a comma or not.
static bool take_gid(Bytes text, size_t *at, uint32_t *gid) {
    uint64_t value = 0;
    size_t start = *at;
    for (; *at < text.size && text.data[*at] - '0' >= 0 && text.data[*at] - '0' < 10 &&
           value <= UINT32_MAX;
         ++*at) {
        value = value * 10 + (uint64_t)(text.data[*at] - '0');
    }
    bool ok = *at > start && value <= UINT32_MAX;
    if (text.size - *at >= 2 && memcmp(text.data + *at, ".0", 2) == 0) { // as a script may write it
        *at += 2;
    }
    while (*at < text.size && is_space(text.data[*at])) {
        ++*at;
    }
    *gid = (uint32_t)value;
    return ok && (*at == text.size || text.data[(*at)++] == ',');
}

// Each decoder fills `cells` with up to one cell more than `size` bytes, to show when there are too
// many.
static bool decode_csv(Bytes text, size_t size, Buffer *cells, Error *error) {
    for (size_t at = 0; at < text.size && cells->size <= size;) {
        uint32_t gid;
        if (is_space(text.data[at])) {
            at++;
        } else if (take_gid(text, &at, &gid)) {
            bytes_write_le(cells->bytes + cells->size, GID_BYTES, gid);
            cells->size += GID_BYTES;
        } else {
            return FAIL(error, "tile number %zu is not a whole number from 0 to 4294967295",
                        cells->size / GID_BYTES + 1);
        }
    }
    return true;
}

static bool inflate_zlib(Bytes packed, size_t size, Buffer *cells, Error *error) {
    z_stream stream = {.next_in = (Bytef *)packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = cells->bytes,
                       .avail_out = (uInt)(size + GID_BYTES)};
    int status =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    cells->size = stream.total_out;
    inflateEnd(&stream);
    return status == Z_STREAM_END || cells->size > size ||
           FAIL(error, "its compressed data is damaged or cut short");
}

static bool inflate_zstd(Bytes packed, size_t size, Buffer *cells, Error *error) {
    size_t result = ZSTD_decompress(cells->bytes, size, packed.data, packed.size);
    bool too_long = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    cells->size = too_long ? size + GID_BYTES : ZSTD_isError(result) ? 0 : result;
    return too_long || !ZSTD_isError(result) ||
           FAIL(error, "its compressed data is damaged or cut short");
}

static bool decode_base64(Bytes text, const char *compression, size_t size, Buffer *cells,
                          Error *error) {
    Buffer packed = {0};
    size_t room = text.size / 4 * 3 + 3;
    buffer_reserve(&packed, room);
    // The backslash is JSON's, which may escape a slash.
    bool ok = text.size == 0 ||
              sodium_base642bin(packed.bytes, room, (const char *)text.data, text.size, " \t\r\n\\",
                                &packed.size, NULL, sodium_base64_VARIANT_ORIGINAL) == 0 ||
              FAIL(error, "its data is not valid base64");
    if (ok && compression[0] == '\0') {
        buffer_append(cells, packed.bytes, packed.size <= size ? packed.size : size + 1);
    } else if (ok && (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)) {
        ok = inflate_zlib(buffer_bytes(&packed), size, cells, error);
    } else if (ok) {
        ok = strcmp(compression, "zstd") == 0
                 ? inflate_zstd(buffer_bytes(&packed), size, cells, error)
                 : FAIL(error, "the compression '%.20s' is not zlib, gzip or zstd", compression);
    }
    buffer_free(&packed);
    return ok;
}

static bool decode(const Documents *documents, const Block *block, size_t size, Buffer *cells,
                   Error *error) {
    const char *encoding = node_text(block->layer, "encoding");
    Bytes text;
    if (!documents_data(documents, block->node, &text)) {
        return FAIL(error, "its data is missing, or is not a list of numbers");
    }
    if (strcmp(encoding, "base64") == 0) {
        return decode_base64(text, node_text(block->layer, "compression"), size, cells, error);
    }
    return encoding[0] == '\0' || strcmp(encoding, "csv") == 0
               ? decode_csv(text, size, cells, error)
               : FAIL(error, "the encoding '%.20s' is not csv or base64", encoding);
}

bool cells_decode(const Documents *documents, const Block *block, Buffer *cells, Error *error) {
    size_t size = (size_t)(block->width * block->height) * GID_BYTES;
    cells->size = 0;
    buffer_reserve(cells, size + GID_BYTES);
    bool ok = decode(documents, block, size, cells, error);
    if (ok && cells->size > size) {
        ok = FAIL(error, "its data holds more tiles than its size of %" PRId64 "x%" PRId64,
                  block->width, block->height);
    } else if (ok && cells->size < size) {
        ok = FAIL(error, "its data holds %zu tiles, too few for its size of %" PRId64 "x%" PRId64,
                  cells->size / GID_BYTES, block->width, block->height);
    }
    return ok || (block->node != block->layer &&
                  FAIL_AT(error, "the chunk at %" PRId64 ",%" PRId64, block->x, block->y));
}
