// A world's text, in a player's language. Each text is its own key in the catalogues. One from a
// script may be followed by values, which take the places of {1}, {2} and so on.
#pragma once

#include "protocol/types/status.h"
#include "server/world/atlas.h"

// One of these comes before each value. No author's text or player's name can hold them.
#define PHRASE_VALUE "\x1f"
#define PHRASE_KEY "\x1e" // of a value that is itself translated

// The language of what scripts say, where there is no player to ask.
#define TRACE_LANGUAGE "en"

enum {
    MAX_PHRASE_VALUES = 9
};

typedef struct Prose {
    char text[MAX_PROSE_BYTES + 1];
} Prose;

// NULL gives an empty one. With no language, nothing is translated.
Prose phrase_render(const Atlas *atlas, const char *language, const char *phrase);

// Likewise, as one line of at most `most` bytes.
Prose phrase_render_line(const Atlas *atlas, const char *language, const char *phrase, size_t most);

void phrase_render_scores(const Atlas *atlas, const char *language, const Scores *scores,
                          Scores *rendered);

// What the world calls something, under the key "SORT.NAME"; empty if it has no word for it.
Prose phrase_label(const Atlas *atlas, const char *language, const char *sort, const char *name);

// Its label, or else its name.
Prose phrase_team_name(const Atlas *atlas, const char *language, int team);
