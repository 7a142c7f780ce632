// Finding what an author probably did not mean: a misspelt property, class, item or file. These
// are warnings. A map that was drawn for another game is held only to the likeliest.
#pragma once

#include "common/os/folder.h"
#include "server/world/atlas.h"

// `nearest` may be NULL. Past MAX_FINDINGS_KEPT, no more are kept.
void slips_add(Atlas *atlas, const char *place, const char *nearest, const char *format, ...)
    PRINTF_LIKE(4);

// As one line, for people.
Error slip_text(const Slip *slip);

// `is_ours` if the map is known to have been made for this game.
void slips_find_in_objects(Atlas *atlas, const Level *level, bool is_ours);

// Of a file or a folder in the world's own that is no map.
void slips_find_in_name(Atlas *atlas, const char *name, bool is_folder);
