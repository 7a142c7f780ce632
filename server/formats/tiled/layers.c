#include "server/formats/tiled/layers.h"

#include "common/base/scalar.h"
#include "common/base/text.h"
#include "protocol/types/limits.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static const char *const STRONG_WORDS[] = {"collision", "collisions", "collide",
                                           "collides",  "collider",   "colliders",
                                           "blocking",  "blocked",    "solid"};
static const char *const WEAK_WORDS[] = {"wall", "walls", "obstacle", "obstacles", "boundaries"};
static const char *const NEGATIONS[] = {"no", "non", "not"};

typedef struct LayerWalk {
    Layers *layers;
    char *names[MAX_NAMED_LAYERS]; // from wall_layers
    bool found[MAX_NAMED_LAYERS];
    int name_count;
    Error *error;
} LayerWalk;

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

// Words end at anything but a letter, and where lower case turns to upper: "noCollision_2".
static const char *next_word(const char *name, char *word, size_t capacity) {
    while (*name && !is_lower(*name) && !is_upper(*name)) {
        name++;
    }
    size_t length = 0;
    while (is_lower(name[length]) ||
           (is_upper(name[length]) && !(length > 0 && is_lower(name[length - 1])))) {
        length++;
    }
    size_t kept = length < capacity ? length : capacity - 1;
    memcpy(word, name, kept);
    word[kept] = '\0';
    return length > 0 ? name + length : NULL;
}

static void read_name(Layer *layer, const char *name) {
    char word[16];
    for (bool negated = false; (name = next_word(name, word, sizeof word));
         negated = text_find(word, NEGATIONS, COUNT_OF(NEGATIONS)) >= 0) {
        layer->traits.wall |=
            !negated && text_find(word, STRONG_WORDS, COUNT_OF(STRONG_WORDS)) >= 0;
        layer->weak |= !negated && text_find(word, WEAK_WORDS, COUNT_OF(WEAK_WORDS)) >= 0;
    }
}

// `layer` starts as a copy of its group.
static bool read_layer(LayerWalk *walker, Layer *layer) {
    double x = 0;
    double y = 0;
    if (!node_number(layer->node, "offsetx", &x, walker->error) ||
        !node_number(layer->node, "offsety", &y, walker->error) ||
        !properties_read_traits(json_object_get(layer->node, "properties"), &layer->traits,
                                walker->error)) {
        return false;
    }
    layer->offset_x += x;
    layer->offset_y += y;
    read_name(layer, node_text(layer->node, "name"));
    read_name(layer, node_text(layer->node, "class"));
    char *name = text_trimmed_copy(node_text(layer->node, "name"));
    for (int i = 0; i < walker->name_count; i++) {
        if (text_equal_folded(walker->names[i], name)) {
            layer->named = walker->found[i] = true;
        }
    }
    free(name);
    return true;
}

bool layer_is_of_type(const json_t *node, const char *type, const char *telling_key) {
    const char *declared = node_text(node, "type");
    return declared[0] ? strcmp(declared, type) == 0 : json_object_get(node, telling_key) != NULL;
}

LayerName layer_name_of(const json_t *node) {
    const char *name = node_text(node, "name");
    bool is_fit = name[0] && strlen(name) <= MAX_LABEL_BYTES && text_is_plain(name, strlen(name));
    return (LayerName){is_fit ? name : NULL, !node_is_hidden(node)};
}

static bool read_group(LayerWalk *walker, const Layer *group, int depth) {
    const json_t *list;
    if (depth > MAX_NESTING) {
        error_format(walker->error, "the nesting is over the limit of %d", MAX_NESTING);
        return node_fail_at(group->node, "group", walker->error);
    }
    if (!node_list(group->node, "layers", &list, walker->error)) {
        return node_fail_at(group->node, depth ? "group" : "map", walker->error);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        Layer layer = *group;
        layer.node = json_array_get(list, i);
        layer.has_tiles = layer_is_of_type(layer.node, "tilelayer", "data");
        if (!read_layer(walker, &layer)) {
            return node_fail_at(layer.node, "layer", walker->error);
        }
        if (layer.has_tiles || layer_is_of_type(layer.node, "objectgroup", "objects")) {
            *APPEND(walker->layers->all, walker->layers->count) = layer;
        } else if (layer_is_of_type(layer.node, "group", "layers") &&
                   !read_group(walker, &layer, depth + 1)) {
            return false;
        }
    }
    return true;
}

static bool split_names(LayerWalk *walker, const char *list) {
    while (*list) {
        size_t length = strcspn(list, ",\r\n");
        Bytes name = text_trim((Bytes){(const uint8_t *)list, length});
        list += length + (list[length] != '\0');
        if (name.size > 0 && walker->name_count == MAX_NAMED_LAYERS) {
            return FAIL(walker->error, "wall_layers has over the limit of %d names",
                        MAX_NAMED_LAYERS);
        }
        if (name.size > 0) {
            walker->names[walker->name_count++] = alloc_text_from(name);
        }
    }
    return true;
}

bool layers_read(Layers *layers, const json_t *map, const char *wall_layers, Error *error) {
    LayerWalk walker = {.layers = layers, .error = error};
    bool ok = split_names(&walker, wall_layers) && read_group(&walker, &(Layer){.node = map}, 0);
    for (int i = 0; i < walker.name_count; i++) {
        ok = ok && (walker.found[i] ||
                    FAIL(error, "wall_layers names '%.60s', but there is no such layer",
                         walker.names[i]));
        free(walker.names[i]);
    }
    return ok;
}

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
