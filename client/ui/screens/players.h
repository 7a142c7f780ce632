// The other players: their list, their names over their squads, and their comings and goings.
#pragma once

#include "client/ui/ui.h"

typedef struct Attendee {
    bool is_here;
    char name[MAX_NAME_BYTES + 1];
} Attendee;

// Zeroed is ready.
typedef struct Arrivals {
    Attendee all[MAX_SQUADS];
    Micros news_from; // until then the list is still arriving; zero before it has begun to
} Arrivals;

void draw_names(const Ui *ui);

// Once a frame. It tells of each player who has come or gone.
void arrivals_update(Ui *ui);
