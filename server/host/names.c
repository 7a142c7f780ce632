#include "server/host/names.h"

#include "common/base/scalar.h"
#include "common/base/text.h"

#include <string.h>

// With one of these a name could look exactly like another: spaces of other widths or of none, the
// soft hyphen, joiners and the like.
static bool has_invisible_character(const char *name) {
    static const char *const STARTS[] = {"\xc2\xa0",     "\xc2\xad",     "\xe1\xa0\x8e",
                                         "\xe3\x80\x80", "\xe3\x85\xa4", "\xef\xbb\xbf",
                                         "\xf3\xa0"};
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        if (strstr(name, STARTS[i])) {
            return true;
        }
    }
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) { // it is known to be UTF-8
        uint32_t code = *at == 0xe2 ? 0x2000u | (at[1] & 0x3fu) << 6 | (at[2] & 0x3fu) : 0;
        if ((code >= 0x2000 && code <= 0x200f) || code == 0x202f ||
            (code >= 0x205f && code <= 0x206f)) {
            return true;
        }
    }
    return false;
}

static bool is_well_formed(const char *name, Error *error) {
    if (has_invisible_character(name)) {
        return FAIL(error, "a name cannot hold invisible characters");
    }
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
