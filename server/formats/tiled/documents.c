#include "server/formats/tiled/documents.h"

#include "protocol/types/limits.h"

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

void documents_free(Documents *documents) {
    for (int i = 0; i < documents->blob_count; i++) {
        buffer_free(&documents->blobs[i].owned);
    }
    free(documents->blobs);
    json_decref(documents->trees);
    *documents = (Documents){0};
}

const Blob *documents_blob(const Documents *documents, const json_t *owner, const char *key) {
    const json_t *number = json_object_get(json_object_get(owner, key), BLOB_KEY);
    json_int_t index = json_is_integer(number) ? json_integer_value(number) : -1;
    return index >= 0 && index < documents->blob_count ? &documents->blobs[index] : NULL;
}

bool documents_data(const Documents *documents, const json_t *owner, Bytes *text) {
    const json_t *data = json_object_get(owner, "data");
    const Blob *blob = documents_blob(documents, owner, "data");
    if (json_is_string(data)) {
        *text = (Bytes){(const uint8_t *)json_string_value(data), json_string_length(data)};
    } else if (blob) {
        *text = blob->owned.bytes ? buffer_bytes(&blob->owned) : blob->text;
    }
    return json_is_string(data) || blob;
}
