// jansson does the parsing, but a quick pass goes first. It lifts the tile data out, and finds a
// file that is cut short, too deep or too large before any of its tree is built.
#include "protocol/codec/json_read.h"
#include "server/formats/tiled/document.h"

#include <stdio.h>
#include <string.h>

// A group is two levels, an object and its list, and the deepest holds a few levels more.
enum {
    MAX_DEPTH = 2 * MAX_NESTING + 16,
    LONG_STRING = 4096
};

typedef struct Scan {
    Documents *documents;
    const uint8_t *at, *end;
    const uint8_t *copied; // all before this is in `rest`
    Buffer rest;
    int depth, line;
    int64_t tree_bytes;
} Scan;

// From the opening quote to just past the closing one, or to the end.
static const uint8_t *skip_string(const uint8_t *at, const uint8_t *end) {
    for (at++; at < end && *at != '"'; at++) {
        at += *at == '\\' && at + 1 < end;
    }
    return at < end ? at + 1 : end;
}

static const uint8_t *skip_space(const uint8_t *at, const uint8_t *end) {
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n')) {
        at++;
    }
    return at;
}

// Just past the value at `at` if it is a flat list or a long string; otherwise NULL.
static const uint8_t *end_of_tile_data(const uint8_t *at, const uint8_t *end) {
    const uint8_t *close = at < end && (*at == '[' || *at == '"')
                               ? memchr(at + 1, *at == '[' ? ']' : '"', (size_t)(end - at - 1))
                               : NULL;
    if (!close) {
        return NULL;
    }
    size_t size = (size_t)(close - at - 1);
    bool suits = *at == '[' ? !memchr(at + 1, '{', size) && !memchr(at + 1, '[', size) &&
                                  !memchr(at + 1, '"', size)
                            : size >= LONG_STRING && close[-1] != '\\';
    return suits ? close + 1 : NULL;
}

// The line breaks stay behind, so that jansson's line numbers are still the file's.
static void lift(Scan *scan, const uint8_t *start, const uint8_t *end) {
    char stand_in[48];
    buffer_append(&scan->rest, scan->copied, (size_t)(start - scan->copied));
    int size =
        snprintf(stand_in, sizeof stand_in, "{\"" BLOB_KEY "\":%d}", scan->documents->blob_count);
    buffer_append(&scan->rest, stand_in, (size_t)size);
    for (const uint8_t *at = start; (at = memchr(at, '\n', (size_t)(end - at)));
         at++, scan->line++) {
        buffer_append(&scan->rest, "\n", 1);
    }
    APPEND(scan->documents->blobs, scan->documents->blob_count)->text =
        (Bytes){start + 1, (size_t)(end - start - 2)};
    scan->tree_bytes += TREE_OBJECT_BYTES + 2 * TREE_MEMBER_BYTES;
    scan->at = scan->copied = end;
}

static void take_string(Scan *scan) {
    const uint8_t *start = scan->at;
    scan->at = skip_string(start, scan->end);
    scan->tree_bytes += scan->at - start;
    const uint8_t *colon = skip_space(scan->at, scan->end);
    if (scan->at - start == 6 && memcmp(start, "\"data\"", 6) == 0 && colon < scan->end &&
        *colon == ':') {
        const uint8_t *value = skip_space(colon + 1, scan->end);
        const uint8_t *end = end_of_tile_data(value, scan->end);
        if (end) {
            lift(scan, value, end);
        }
    }
}

static bool scan_all(Scan *scan, Error *error) {
    while (scan->at < scan->end && scan->depth <= MAX_DEPTH && scan->tree_bytes <= MAX_TREE_BYTES) {
        uint8_t byte = *scan->at;
        if (byte == '"') {
            take_string(scan);
            continue;
        }
        scan->at++;
        scan->line += byte == '\n';
        scan->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        scan->tree_bytes += byte == '{' || byte == '[' ? TREE_OBJECT_BYTES
                            : byte == ':'              ? TREE_MEMBER_BYTES - TREE_ITEM_BYTES
                            : byte == ','              ? TREE_ITEM_BYTES
                                                       : 0;
    }
    if (scan->depth > MAX_DEPTH) {
        return FAIL(error, "line %d: the nesting is over the limit of %d", scan->line, MAX_NESTING);
    }
    const uint8_t *last = scan->end - 1;
    while (*last == ' ' || *last == '\t' || *last == '\r' ||
           *last == '\n') { // it starts with a brace
        last--;
    }
    if (scan->depth > 0 && (scan->at == scan->end || *last != '}')) {
        return FAIL(error, "line %d: the file is cut short, or a bracket or a quote is not closed",
                    scan->line);
    }
    return documents_spend(scan->documents, scan->tree_bytes, error);
}

json_t *document_from_json(Documents *documents, Bytes text, Error *error) {
    Scan scan = {documents, text.data, text.data + text.size, text.data, .line = 1};
    json_t *root = NULL;
    if (scan_all(&scan, error)) {
        buffer_append(&scan.rest, scan.copied, (size_t)(scan.end - scan.copied));
        root = json_parse(buffer_bytes(&scan.rest), error);
    }
    buffer_free(&scan.rest);
    return root;
}
