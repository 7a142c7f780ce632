// Finding what an author probably did not mean: a misspelt property, class, item or file. These
// are warnings. A map that was drawn for another game is held only to the likeliest.
#pragma once

#include "common/base/guess.h"
#include "common/os/log.h"
#include "server/world/atlas.h"

// `nearest` may be NULL. Past MAX_FINDINGS_KEPT, no more are kept.
void slips_add(Atlas *atlas, const char *place, const char *nearest, const char *format, ...)
    PRINTF_LIKE(4);

// As one line, for people.
Error slip_text(const Slip *slip);

void slips_log(const Atlas *atlas, int first, const Log *log);

// The nearest of the names, other than `typed` itself.
Guess guess_among(const Flags *names, const char *typed);

// `is_ours` if the map is known to have been made for this game.
void slips_find_in_objects(Atlas *atlas, const Level *level, bool is_ours);

// Of a file or a folder in the world's own that is no map.
void slips_find_in_name(Atlas *atlas, const char *name, bool is_folder);

// Those that show only when the whole world is seen: in items, markers and renames. `maps` has each
// map's objects.
void slips_find_in_world(Atlas *atlas, const Level *maps);

// Every item that the world gives or takes. Release with flags_free.
Flags slips_list_items(Atlas *atlas, const Level *maps);
