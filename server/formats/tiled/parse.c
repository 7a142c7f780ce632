#include "server/formats/tiled/parse.h"

#include "common/base/text.h"
#include "common/os/vfs.h"
#include "protocol/types/limits.h"
#include "server/formats/tiled/document_json.h"
#include "server/formats/tiled/document_xml.h"
#include "server/formats/tiled/node.h"

#include <string.h>

static uint8_t first_mark(Bytes text) {
    text = text_trim(text);
    return text.size > 0 ? text.data[0] : 0;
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

const json_t *parse_text(Documents *documents, Bytes text, const char *path, const char *kind,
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

const json_t *parse_file(Documents *documents, const char *path, const char *kind, Error *error) {
    const json_t *root = json_object_get(documents->trees, path);
    Buffer contents = {0};
    if (root) {
        root = if_of_kind(root, kind, error);
    } else if (!vfs_read(documents->vfs, path, MAX_FILE_BYTES, &contents, error)) {
        return NULL;
    } else if (count_linked(documents, contents.size, error)) {
        APPEND(documents->blobs, documents->blob_count)->owned =
            contents; // blobs may point into it
        root = parse_text(documents, text_skip_bom(buffer_bytes(&contents)), path, kind, error);
    } else {
        buffer_free(&contents);
    }
    if (!root) {
        error_prepend(error, "%s", path);
    }
    return root;
}

// The blob is passed by value, since reading a template on the way may move the list of them.
bool parse_each_object(Documents *documents, const json_t *layer, ObjectVisitor *visit,
                       void *context, Error *error) {
    const Blob *blob = documents_blob(documents, layer, "objects");
    const json_t *objects = json_object_get(layer, "objects");
    if (!blob) {
        return !objects || json_is_null(objects) || FAIL(error, "objects is not a list");
    }
    return first_mark(blob->text) == '<'
               ? document_each_xml_object(documents, *blob, visit, context, error)
               : document_each_json_object(*blob, visit, context, error);
}
