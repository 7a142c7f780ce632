// Reading a file into Documents, in whichever syntax it has.
#pragma once

#include "server/formats/tiled/documents.h"

// Each gives a tree that `documents` owns, or NULL. `kind` is "map", "tileset" or "template".
// The text of a map must outlive them.
const json_t *parse_text(Documents *documents, Bytes text, const char *path, const char *kind,
                         Error *error);
const json_t *parse_file(Documents *documents, const char *path, const char *kind, Error *error);

bool parse_each_object(Documents *documents, const json_t *layer, ObjectVisitor *visit,
                       void *context, Error *error);
