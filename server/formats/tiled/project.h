// A Tiled project whose classes are the rows of protocol/types/family.c. Release with buffer_free.
#pragma once

#include "common/base/alloc.h"

#define PROJECT_FILE "sortie.tiled-project"
#define OBJECT_TYPES_FILE "objecttypes.xml"

Buffer project_text(void);

// The same classes for Tiled 1.8, which has them in a file of their own.
Buffer project_object_types(void);
