// A map and the files that it refers to, each as a tree in the shape of Tiled's JSON. XML is read
// into the same shape, so that everything after this is written once.
#pragma once

#include "common/base/alloc.h"
#include "common/base/error.h"

#include <jansson.h>

enum {
    MAX_NESTING = 64,
    MAX_LINKED_FILES = 4096,
    MAX_TREE_BYTES = 160 << 20, // for all the trees together, as estimated before they are built

    // What jansson needs for each
    TREE_OBJECT_BYTES = 230,
    TREE_MEMBER_BYTES = 120,
    TREE_ITEM_BYTES = 48,
};

// As a tree, a layer's tiles would take forty times their size and its objects ten times. So both
// stay as text until they are wanted, and the tree holds {BLOB_KEY: their number}. Neither key can
// be the name of an XML attribute.
#define BLOB_KEY "#blob"
#define LINE_KEY "#line"

typedef struct Blob {
    Bytes text;
    Buffer owned; // if the text is not a part of the map's own file
    int line;     // on which a layer's objects start
} Blob;

// Owns every tree and blob. Zeroed is empty.
typedef struct Documents {
    json_t *trees; // by path
    Blob *blobs;
    int blob_count;
    int64_t tree_bytes, linked_bytes;
    int object_count;      // on layers
    char xml_encoding[32]; // of the map, if it declares one
} Documents;

// Each gives a tree that `documents` owns, or NULL. `kind` is "map", "tileset" or "template".
// The text of a map must outlive them.
const json_t *documents_parse(Documents *documents, Bytes text, const char *path, const char *kind,
                              Error *error);
const json_t *documents_load(Documents *documents, const char *path, const char *kind,
                             Error *error);
void documents_free(Documents *documents);

// Return false to stop with an error. The object's tree lasts only for the call.
typedef bool ObjectVisitor(void *context, const json_t *object, Error *error);
bool documents_each_object(Documents *documents, const json_t *layer, ObjectVisitor *visit,
                           void *context, Error *error);

// For the two parsers. The first two return a tree for the caller to own.
json_t *document_from_xml(Documents *documents, Bytes text, Error *error);
json_t *document_from_json(Documents *documents, Bytes text, Error *error);
bool document_each_xml_object(Documents *documents, Blob blob, ObjectVisitor *visit, void *context,
                              Error *error);
bool document_each_json_object(Blob blob, ObjectVisitor *visit, void *context, Error *error);
bool documents_spend(Documents *documents, int64_t tree_bytes, Error *error);
bool documents_count_objects(Documents *documents, int count, Error *error);

// The text of a layer's or a chunk's "data". False if it has none.
bool documents_data(const Documents *documents, const json_t *owner, Bytes *text);
