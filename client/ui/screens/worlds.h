// The worlds on offer: those shipped, and then the player's own.
#pragma once

#include "common/os/path.h"
#include "protocol/types/limits.h"

enum {
    MAX_LISTED_WORLDS = 256,
    WORLDS_A_PAGE = 12,
};

typedef struct ListedWorld {
    char name[MAX_LABEL_BYTES + 1]; // of a shipped one's folder, or worlds/FILE
    Path path;                      // empty for a shipped one
    char title[MAX_LABEL_BYTES + 1], about[MAX_PROSE_BYTES + 1];
    bool has_save;
} ListedWorld;

typedef struct Worlds {
    ListedWorld all[MAX_LISTED_WORLDS]; // the campaign first
    int count;
    int first_shown;
} Worlds;

// Titles and descriptions are in that language where the world has it.
void worlds_look(Worlds *worlds, const char *language);

// By its name; -1 for none.
int worlds_find(const Worlds *worlds, const char *name);

// The one of that name, or else the first, that has a game to continue; -1 for none.
int worlds_to_continue(const Worlds *worlds, const char *name);
