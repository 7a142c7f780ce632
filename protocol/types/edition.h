// The protocol grows by editions. Every entity field, entity kind and event type has a row in a
// table, which says in which edition it came and what a reader of an older one gets in its place.
// A client names the newest edition that it knows, and is sent nothing from a later one.
#pragma once

#include <stdint.h>

enum {
    FIRST_EDITION = 0, // that of a program which names none

    TACTICS_EDITION = 1, // units from data, doors and throwing
    // Raise it with the first row that is added after a release.
    NEWEST_EDITION = 1,
};

// The newest edition that both this program and a peer know.
static inline int edition_shared_with(uint32_t peers) {
    return peers > NEWEST_EDITION ? NEWEST_EDITION : (int)peers;
}

// Who is told of a field or an event.
typedef enum Privacy {
    PUBLIC,  // all who can see it
    PRIVATE, // only its squad's own player
} Privacy;
