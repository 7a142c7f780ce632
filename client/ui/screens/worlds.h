// The worlds that are installed beside the client, as the player chooses among them.
#pragma once

#include "protocol/types/limits.h"

#include <stdbool.h>

enum {
    MAX_LISTED_WORLDS = 16 // as many as the smallest window has rows for
};

typedef struct ListedWorld {
    char name[MAX_LABEL_BYTES + 1]; // of its folder
    char title[MAX_LABEL_BYTES + 1], about[MAX_PROSE_BYTES + 1];
    bool has_save;
} ListedWorld;

typedef struct Worlds {
    ListedWorld all[MAX_LISTED_WORLDS]; // the campaign first
    int count;
} Worlds;

// Titles and descriptions are in that language where the world has it.
void worlds_look(Worlds *worlds, const char *language);

// By its folder's name; -1 for none.
int worlds_find(const Worlds *worlds, const char *name);

// The one of that name, or else the first, that has a game to continue; -1 for none.
int worlds_to_continue(const Worlds *worlds, const char *name);
