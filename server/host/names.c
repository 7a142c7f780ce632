#include "server/host/names.h"

#include "common/base/text.h"

#include <string.h>

static bool is_well_formed(const char *name, Error *error) {
    if (name[0] == ' ' || name[strlen(name) - 1] == ' ') {
        return FAIL(error, "a name cannot start or end with a space");
    }
    return name[0] != GUEST_MARK ||
           FAIL(error, "names that start with %c are for guests", GUEST_MARK);
}

bool names_claim(Names *names, const PublicKey *key, const char *name, Error *error) {
    if (!is_well_formed(name, error)) {
        return false;
    }
    NameEntry *own = NULL;
    for (int i = 0; i < names->count; i++) {
        if (key_equal(&names->entries[i].key, key)) {
            own = &names->entries[i];
        } else if (text_equal_folded(names->entries[i].name, name)) {
            return FAIL(error,
                        "the name '%s' belongs to another player's key; choose another name, "
                        "or use the key that first had it",
                        name);
        }
    }
    if (!own && names->count == MAX_NAMES) {
        return FAIL(error, "the server has its limit of %d names", MAX_NAMES);
    }
    own = own ? own : APPEND(names->entries, names->count);
    own->key = *key;
    TEXT_COPY(own->name, name);
    return true;
}

void names_free(Names *names) {
    free(names->entries);
    *names = (Names){0};
}
