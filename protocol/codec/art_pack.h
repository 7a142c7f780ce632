// A list of art as a file: one zstd frame of messages.
#pragma once

#include "protocol/types/art_list.h"

void art_pack(const ArtList *list, Buffer *out);

// Takes any bytes. On failure `list` is left empty.
bool art_unpack(Bytes packed, ArtList *list, Error *error);
