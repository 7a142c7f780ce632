// TMJ, TSJ and TJ.
#pragma once

#include "server/formats/tiled/documents.h"

// A tree for the caller to own, or NULL.
json_t *document_from_json(Documents *documents, Bytes text, Error *error);

bool document_each_json_object(Blob blob, ObjectVisitor *visit, void *context, Error *error);
