// A map and the files that it refers to, each as a tree in the shape of Tiled's JSON, and the
// limits on their size. XML is read into the same shape, so that everything after this is written
// once.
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
// stay as text until they are wanted, and the tree holds {BLOB_KEY: their number}. That key cannot
// be the name of an XML attribute.
#define BLOB_KEY "#blob"

typedef struct Blob {
    Bytes text;
    Buffer owned; // if the text is not a part of the map's own file
    int line;     // on which a layer's objects start
} Blob;

// Owns every tree and blob. Zeroed is empty.
typedef struct Documents {
    struct Vfs *vfs; // that files are read from; not owned
    json_t *trees;   // by path
    Blob *blobs;
    int blob_count;
    int64_t tree_bytes, linked_bytes;
    int object_count;      // on layers
    char xml_encoding[32]; // of the map, if it declares one
} Documents;

void documents_free(Documents *documents);

// Each fails once the total is over its limit.
bool documents_spend(Documents *documents, int64_t tree_bytes, Error *error);
bool documents_count_objects(Documents *documents, int count, Error *error);

// What stands for `key` of `owner`, or NULL if that was not left as text.
const Blob *documents_blob(const Documents *documents, const json_t *owner, const char *key);

// The text of a layer's or a chunk's "data". False if it has none.
bool documents_data(const Documents *documents, const json_t *owner, Bytes *text);

// Return false to stop with an error. The object's tree lasts only for the call.
typedef bool ObjectVisitor(void *context, const json_t *object, Error *error);
