// Who was in the game when last looked at, so that comings and goings can be told.
#pragma once

#include "client/core/session.h"

typedef struct Attendee {
    bool is_here;
    char name[MAX_NAME_BYTES + 1];
} Attendee;

// Zeroed is ready.
typedef struct Arrivals {
    Attendee all[MAX_SQUADS];
    Micros news_from; // until then the list is still arriving; zero before it has begun to
} Arrivals;

// Gives each player who has come or gone, once, and then NULL. Start `cursor` at zero.
const Attendee *arrivals_next_change(Arrivals *arrivals, const Session *session, Micros now,
                                     int *cursor);
