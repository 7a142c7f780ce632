// TMX, TSX and TX, read by expat into the shape that the same file has as JSON.
#pragma once

#include "server/formats/tiled/documents.h"

// A tree for the caller to own, or NULL.
json_t *document_from_xml(Documents *documents, Bytes text, Error *error);

bool document_each_xml_object(Documents *documents, Blob blob, ObjectVisitor *visit, void *context,
                              Error *error);
