// The values that pass between a World and whoever drives it.
#pragma once

#include "common/base/crew.h"
#include "server/sim/sim.h"
#include "server/world/atlas.h"

enum {
    GUEST = 0, // the account of one who has none
};

typedef struct World World;

typedef struct WorldDesc {
    const Atlas *atlas; // must outlive the World
    Rules rules;        // the atlas's own count where these were not given
    uint32_t seed;      // of this run
    uint32_t loot_seed; // of the save, so that a restart cannot roll a chest again
    Tick tick;          // before the first step
    int max_squads;
    int max_soldiers; // zero for max_squads default squads
    bool is_peaceful; // leaves the hostiles out
    Crew *crew;       // steps the maps, to the same result as with none; not owned

    // Called just before a map goes, so that it can be saved. It may be NULL.
    void (*on_unloading)(void *keeper, const World *world, int map);
    void *keeper;
} WorldDesc;

// How many claims can wait for the disk, and how much news a script can post in a tick. Both leave
// room for a function to do something for every player at once.
static inline int world_most_claims(int max_squads) {
    return 1024 + 16 * int_max(0, max_squads - 1);
}

static inline int world_most_announcements(int max_squads) {
    return 256 + 4 * int_max(0, max_squads - 1);
}

// What scripts had saved for a generated map at the moment that it was first wanted: the table
// MAP.terms, with MAP.seed, MAP.goal and MAP.difficulty. Where there was nothing, each is zeroed.
typedef struct Commission {
    Note seed, goal, difficulty;
    char terms[1024]; // as JSON, which is cut short if it does not fit
} Commission;

// What must be written in one piece, or not at all.
typedef struct Deed {
    uint32_t account; // whose inventory changes
    FlagKey guard;    // a flag that must be new, if there is one
    FlagKey raises;   // a flag that need not be
    Goods goods;
    uint32_t receiver; // gains what the account gives up; GUEST for nobody
    bool clears;       // `raises` is a pattern of flags to clear instead
    Note note;         // the account's or, with none, the world's; it has no name if there is none
    bool is_bequest;   // the account is not playing, and must not be
    bool has_sequel;   // the next deed is a part of the same deal
    bool is_refused;   // by a shared save, as when another server has just taken its guard
} Deed;

// What the receiver gains.
static inline Goods deed_received(const Deed *deed) {
    Goods goods = {.count = deed->receiver == GUEST ? 0 : deed->goods.count};
    for (int i = 0; i < goods.count; i++) {
        goods.stocks[i] = deed->goods.stocks[i];
        goods.stocks[i].count *= -1;
    }
    return goods;
}
