// jansson does the parsing, but a quick pass goes first. It lifts layers' tiles and objects out,
// and finds a file that is cut short, too deep or too large before any of its tree is built.
#include "server/formats/tiled/document_json.h"

#include "protocol/codec/json_read.h"

#include <stdio.h>
#include <string.h>

// A group is two levels, an object and its list, and the deepest holds a few levels more.
enum {
    MAX_DEPTH = 2 * MAX_NESTING + 16,
    LONG_STRING = 4096
};

typedef struct JsonScan {
    Documents *documents;
    const uint8_t *at, *end;
    const uint8_t *copied; // all before this is in `rest`
    Buffer rest;
    int depth, line;
    int sheltered_depth; // not zero inside properties or tiles, where "data" means something else
    int objects;         // on the layers lifted so far
    int64_t tree_bytes;
} JsonScan;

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

// What a list or an object holds, found without parsing it.
typedef struct TextRange {
    const uint8_t *end; // just past it; NULL if it is not closed, or is nested too deep
    int objects;        // directly inside
    int64_t tree_bytes;
} TextRange;

static int64_t tree_bytes_for(uint8_t byte) {
    return byte == '{' || byte == '[' ? TREE_OBJECT_BYTES
           : byte == ':'              ? TREE_MEMBER_BYTES - TREE_ITEM_BYTES
           : byte == ','              ? TREE_ITEM_BYTES
                                      : 0;
}

static TextRange measure(const uint8_t *at, const uint8_t *end) {
    TextRange extent = {0};
    for (int depth = 0; at < end && depth <= MAX_DEPTH;) {
        if (*at == '"') {
            at = skip_string(at, end);
            continue;
        }
        extent.objects += *at == '{' && depth == 1;
        extent.tree_bytes += tree_bytes_for(*at);
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at++;
        if (depth <= 0) {
            extent.end = at;
            break;
        }
    }
    return extent;
}

// The line breaks stay behind, so that jansson's line numbers are still the file's.
static void lift(JsonScan *scan, const uint8_t *start, const uint8_t *end) {
    char stand_in[48];
    int first_line = scan->line;
    buffer_append(&scan->rest, scan->copied, (size_t)(start - scan->copied));
    int size =
        snprintf(stand_in, sizeof stand_in, "{\"" BLOB_KEY "\":%d}", scan->documents->blob_count);
    buffer_append(&scan->rest, stand_in, (size_t)size);
    for (const uint8_t *at = start; (at = memchr(at, '\n', (size_t)(end - at)));
         at++, scan->line++) {
        buffer_append(&scan->rest, "\n", 1);
    }
    *APPEND(scan->documents->blobs, scan->documents->blob_count) =
        (Blob){{start + 1, (size_t)(end - start - 2)}, {0}, first_line};
    scan->tree_bytes += TREE_OBJECT_BYTES + 2 * TREE_MEMBER_BYTES;
    scan->at = scan->copied = end;
}

static bool is_key(Bytes quoted, const char *key) {
    return quoted.size == strlen(key) + 2 && memcmp(quoted.data + 1, key, quoted.size - 2) == 0;
}

static void take_member(JsonScan *scan, Bytes key, const uint8_t *value) {
    if (scan->sheltered_depth > 0 && scan->depth > scan->sheltered_depth) {
        return;
    }
    bool shelters =
        is_key(key, "properties") || is_key(key, "tiles") || is_key(key, "tileproperties");
    scan->sheltered_depth = shelters ? scan->depth : 0;
    const uint8_t *end = is_key(key, "data") ? end_of_tile_data(value, scan->end) : NULL;
    if (is_key(key, "objects") && value < scan->end && *value == '[') {
        TextRange extent = measure(value, scan->end);
        end = extent.end;
        scan->objects += extent.objects;
        if (!end) { // what is wrong with it will show, and nothing in it need be measured again
            scan->sheltered_depth = scan->depth;
        }
    }
    if (end) {
        lift(scan, value, end);
    }
}

static void take_string(JsonScan *scan) {
    const uint8_t *start = scan->at;
    scan->at = skip_string(start, scan->end);
    scan->tree_bytes += scan->at - start;
    const uint8_t *colon = skip_space(scan->at, scan->end);
    if (colon < scan->end && *colon == ':') {
        take_member(scan, (Bytes){start, (size_t)(scan->at - start)},
                    skip_space(colon + 1, scan->end));
    }
}

static bool scan_all(JsonScan *scan, Error *error) {
    while (scan->at < scan->end && scan->depth <= MAX_DEPTH && scan->tree_bytes <= MAX_TREE_BYTES) {
        uint8_t byte = *scan->at;
        if (byte == '"') {
            take_string(scan);
            continue;
        }
        scan->at++;
        scan->line += byte == '\n';
        scan->depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        scan->sheltered_depth = scan->depth < scan->sheltered_depth ? 0 : scan->sheltered_depth;
        scan->tree_bytes += tree_bytes_for(byte);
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
    return documents_count_objects(scan->documents, scan->objects, error) &&
           documents_spend(scan->documents, scan->tree_bytes, error);
}

json_t *document_from_json(Documents *documents, Bytes text, Error *error) {
    JsonScan scan = {documents, text.data, text.data + text.size, text.data, .line = 1};
    json_t *root = NULL;
    if (scan_all(&scan, error)) {
        buffer_append(&scan.rest, scan.copied, (size_t)(scan.end - scan.copied));
        root = json_parse(buffer_bytes(&scan.rest), error);
    }
    buffer_free(&scan.rest);
    return root;
}

// `failure` counts its lines from `at`.
static bool fail_in_list(Blob blob, const uint8_t *at, const json_error_t *failure, Error *error) {
    int line = blob.line + failure->line - 1;
    for (const uint8_t *byte = blob.text.data; byte < at; byte++) {
        line += *byte == '\n';
    }
    return FAIL(error, "line %d: not valid JSON: %s", line, failure->text);
}

bool document_each_json_object(Blob blob, ObjectVisitor *visit, void *context, Error *error) {
    const uint8_t *end = blob.text.size ? blob.text.data + blob.text.size : blob.text.data;
    bool ok = true;
    for (const uint8_t *at = skip_space(blob.text.data, end); ok && at < end;) {
        json_error_t failure = {.line = 1, .text = "expected an object, of a sensible size"};
        TextRange extent = measure(at, end);
        json_t *object = *at == '{' && extent.end && extent.tree_bytes < MAX_TREE_BYTES / 4
                             ? json_loadb((const char *)at, (size_t)(extent.end - at),
                                          JSON_REJECT_DUPLICATES, &failure)
                             : NULL;
        if (!object) {
            return fail_in_list(blob, at, &failure, error);
        }
        ok = visit(context, object, error);
        json_decref(object);
        at = skip_space(extent.end, end);
        if (ok && at < end && *at++ != ',') {
            return fail_in_list(blob, at, &(json_error_t){.line = 1, .text = "expected a comma"},
                                error);
        }
        at = skip_space(at, end);
    }
    return ok;
}
