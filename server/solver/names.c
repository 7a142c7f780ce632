#include "server/solver/names.h"

#include "common/base/alloc.h"
#include "common/base/hash.h"

#include <stdlib.h>
#include <string.h>

static int *slot_of(const Names *names, const char *name) {
    uint64_t hash = hash_text(HASH_START, name);
    for (uint64_t i = hash ^ hash >> 32;; i++) {
        int *slot = &names->slots[i & (uint64_t)(names->capacity - 1)];
        if (!*slot || strcmp(names->all[*slot - 1], name) == 0) {
            return slot;
        }
    }
}

int names_add(Names *names, const char *name) {
    if (2 * names->count >= names->capacity) {
        free(names->slots);
        names->capacity = int_max(64, 2 * names->capacity);
        names->slots = ALLOC(int, names->capacity);
        for (int i = 0; i < names->count; i++) {
            *slot_of(names, names->all[i]) = i + 1;
        }
    }
    int *slot = slot_of(names, name);
    if (!*slot) {
        *APPEND(names->all, names->count) = alloc_text(name);
        *slot = names->count;
    }
    return *slot - 1;
}

void names_free(Names *names) {
    for (int i = 0; i < names->count; i++) {
        free(names->all[i]);
    }
    FREE_ALL((void *)names->all, names->slots);
}
