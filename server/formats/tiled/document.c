#include "server/formats/tiled/document.h"

#include "common/base/text.h"
#include "common/os/file.h"
#include "protocol/types/limits.h"
#include "server/formats/tiled/node.h"
#include "server/formats/tiled/tiled.h"

#include <string.h>

static uint8_t first_mark(Bytes text) {
    size_t at = 0;
    while (at < text.size && text.data[at] && strchr(" \t\r\n", text.data[at])) {
        at++;
    }
    return at < text.size ? text.data[at] : 0;
}

bool tiled_is_likely(Bytes text) {
    return first_mark(text) == '<' || first_mark(text) == '{';
}

bool documents_spend(Documents *documents, int64_t tree_bytes, Error *error) {
    documents->tree_bytes += tree_bytes;
    return documents->tree_bytes <= MAX_TREE_BYTES ||
           FAIL(error,
                "there are too many objects, tiles or properties: they would pass the limit of %d "
                "MiB of memory",
                MAX_TREE_BYTES >> 20);
}

bool documents_count_objects(Documents *documents, int count, Error *error) {
    documents->object_count += count;
    return documents->object_count <= MAX_MAP_OBJECTS ||
           FAIL(error, "the map has more than the limit of %d objects", MAX_MAP_OBJECTS);
}

// Old JSON does not say what it is, but what it has tells.
static const char *kind_of(const json_t *root) {
    const char *declared = node_text(root, "type");
    if (declared[0]) {
        return declared;
    }
    return json_object_get(root, "layers")                                        ? "map"
           : json_object_get(root, "object")                                      ? "template"
           : json_object_get(root, "tilewidth") || json_object_get(root, "tiles") ? "tileset"
                                                                                  : "";
}

static const json_t *if_of_kind(const json_t *root, const char *kind, Error *error) {
    const char *found = kind_of(root);
    if (strcmp(found, kind) == 0) {
        return root;
    }
    error_format(error,
                 found[0] ? "this is not a Tiled %s but a '%.40s'" : "this is not a Tiled %s%s",
                 kind, found);
    return NULL;
}

const json_t *documents_parse(Documents *documents, Bytes text, const char *path, const char *kind,
                              Error *error) {
    json_t *root = first_mark(text) == '{' ? document_from_json(documents, text, error)
                                           : document_from_xml(documents, text, error);
    if (!root) {
        return NULL;
    }
    documents->trees = documents->trees ? documents->trees : json_object();
    json_object_set_new_nocheck(documents->trees, path, root);
    return if_of_kind(root, kind, error);
}

static bool count_linked(Documents *documents, size_t size, Error *error) {
    documents->linked_bytes += (int64_t)size;
    return (json_object_size(documents->trees) <= MAX_LINKED_FILES &&
            documents->linked_bytes <= MAX_FILE_BYTES) ||
           FAIL(error, "a map's tilesets and templates are limited to %d files and %d MiB in all",
                MAX_LINKED_FILES, MAX_FILE_BYTES >> 20);
}

const json_t *documents_load(Documents *documents, const char *path, const char *kind,
                             Error *error) {
    const json_t *root = json_object_get(documents->trees, path);
    Buffer contents = {0};
    if (root) {
        root = if_of_kind(root, kind, error);
    } else if (!file_read(path, MAX_FILE_BYTES, &contents, error)) {
        return NULL;
    } else if (count_linked(documents, contents.size, error)) {
        APPEND(documents->blobs, documents->blob_count)->owned =
            contents; // blobs may point into it
        root =
            documents_parse(documents, text_skip_bom(buffer_bytes(&contents)), path, kind, error);
    } else {
        buffer_free(&contents);
    }
    if (!root) {
        error_prepend(error, "%s", path);
    }
    return root;
}

void documents_free(Documents *documents) {
    for (int i = 0; i < documents->blob_count; i++) {
        buffer_free(&documents->blobs[i].owned);
    }
    free(documents->blobs);
    json_decref(documents->trees);
    *documents = (Documents){0};
}

static const Blob *blob_at(const Documents *documents, const json_t *owner, const char *key) {
    const json_t *number = json_object_get(json_object_get(owner, key), BLOB_KEY);
    json_int_t index = json_is_integer(number) ? json_integer_value(number) : -1;
    return index >= 0 && index < documents->blob_count ? &documents->blobs[index] : NULL;
}

bool documents_data(const Documents *documents, const json_t *owner, Bytes *text) {
    const json_t *data = json_object_get(owner, "data");
    const Blob *blob = blob_at(documents, owner, "data");
    if (json_is_string(data)) {
        *text = (Bytes){(const uint8_t *)json_string_value(data), json_string_length(data)};
    } else if (blob) {
        *text = blob->owned.bytes ? buffer_bytes(&blob->owned) : blob->text;
    }
    return json_is_string(data) || blob;
}

// The blob is passed by value, since reading a template on the way may move the list of them.
bool documents_each_object(Documents *documents, const json_t *layer, ObjectVisitor *visit,
                           void *context, Error *error) {
    const Blob *blob = blob_at(documents, layer, "objects");
    const json_t *objects = json_object_get(layer, "objects");
    if (!blob) {
        return !objects || json_is_null(objects) || FAIL(error, "objects is not a list");
    }
    return first_mark(blob->text) == '<'
               ? document_each_xml_object(documents, *blob, visit, context, error)
               : document_each_json_object(*blob, visit, context, error);
}
