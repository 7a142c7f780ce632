// The grenades on a map. Only grenades.c writes them.
#pragma once

#include "server/sim/state.h"

struct Grenade {
    bool is_live; // otherwise its place is free
    bool is_paid;
    uint16_t generation;
    Sides seen_by;
    int gear, squad, team;
    EntityId by;
    bool is_by_a_player; // and no guest
    Vec2 from, to, at;
    Age thrown, lands, goes_off;
    Age clears; // zero until it has become a cloud
};

struct Grenades {
    struct Grenade all[MAX_MAP_GRENADES];
    int top;        // none from here on is live
    int explosives; // how many that are live can hurt
};
