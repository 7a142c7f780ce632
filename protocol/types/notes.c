#include "protocol/types/notes.h"

#include "common/base/alloc.h"
#include "common/base/scalar.h"

#include <string.h>

static int place_of(const Notes *notes, const char *name) {
    int low = 0;
    for (int high = notes->count; low < high;) {
        int middle = (low + high) / 2;
        bool is_before = strcmp(notes->all[middle].name, name) < 0;
        low = is_before ? middle + 1 : low;
        high = is_before ? high : middle;
    }
    return low;
}

const Note *notes_find(const Notes *notes, const char *name) {
    int place = place_of(notes, name);
    return place < notes->count && strcmp(notes->all[place].name, name) == 0 ? &notes->all[place]
                                                                             : NULL;
}

void notes_apply(Notes *notes, const Note *note) {
    const Note *old = notes_find(notes, note->name);
    int place = place_of(notes, note->name);
    Note new = *note;
    new.adds = false;
    new.number = int_clamp(note->number, -MAX_ITEM_COUNT, MAX_ITEM_COUNT);
    new.number = int_clamp(new.number + (old && note->adds ? old->number : 0), -MAX_ITEM_COUNT,
                           MAX_ITEM_COUNT);
    new.table = note->table ? alloc_text(note->table) : NULL;
    free(old ? (char *)old->table : NULL);
    bool is_kept = !note_is_blank(&new);
    if (notes->count == notes->capacity) {
        notes->capacity = int_max(4, 2 * notes->capacity);
        RESIZE(notes->all, notes->count, notes->capacity);
    }
    int after = place + (old != NULL);
    memmove(notes->all + place + is_kept, notes->all + after,
            (size_t)(notes->count - after) * sizeof(Note));
    notes->count += is_kept - (old != NULL);
    if (is_kept) {
        notes->all[place] = new;
    }
}

void notes_free(Notes *notes) {
    for (int i = 0; i < notes->count; i++) {
        free((char *)notes->all[i].table);
    }
    free(notes->all);
    *notes = (Notes){0};
}
