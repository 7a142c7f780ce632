// The values that scripts save, for the world and for each player.
#pragma once

#include "protocol/types/limits.h"

#include <stdbool.h>
#include <stdint.h>

// It is a table or a text if it has one, and otherwise a number. With none, it is no note.
typedef struct Note {
    char name[MAX_ITEM_BYTES + 1];
    char text[MAX_NOTE_BYTES + 1];
    int32_t number;
    bool adds;         // its number to the one that is there, in place of replacing it
    const char *table; // as JSON, or NULL. Notes and a claim each have a copy of their own
} Note;

static inline bool note_is_blank(const Note *note) {
    return note->number == 0 && !note->text[0] && !note->table;
}

// In order of name. Zeroed is empty; release with notes_free.
typedef struct Notes {
    Note *all;
    int count, capacity;
} Notes;

// NULL if there is none.
const Note *notes_find(const Notes *notes, const char *name);

// A sum stops at MAX_ITEM_COUNT, either side of zero.
void notes_apply(Notes *notes, const Note *note);
void notes_free(Notes *notes);
