// What scripts pay and save. A deal is a run of claims that are filed together or not at all, and a
// tick's claims all go to the disk in one transaction.
#pragma once

#include "server/world/state.h"

enum {
    MAX_DEAL_NOTES = 48
};

typedef struct DealNotes {
    int count;
    Note all[MAX_DEAL_NOTES];
} DealNotes;

typedef struct Deal {
    const int *squads; // players', each once
    int squad_count;
    FlagKey once, sets, clears;
    Goods gives, takes;    // for each squad; the second's counts are negative
    DealNotes own, shared; // each squad's, and the world's
} Deal;

// Returns its number, which comes back in a told; or zero, with one word for why not.
int deals_file(World *world, int map, const Deal *deal, const char **why);

// The claims that a reading of a player's things, or of the world's notes, goes through.
Span deals_span(const World *world, int squad);

// These read things as they will be once all that waits has been saved. NO_SQUAD is the world.
Note deals_note(const World *world, int squad, const char *name);
int32_t deals_item_count(const World *world, int squad, const char *item);
bool deals_flag(const World *world, const char *key);

// Has the save forget which doors of a loaded map were blown.
void deals_mend_doors(World *world, int map);

// Takes what the world says a wipe costs, or as much of that as the squad has.
void deals_charge_for_wipe(World *world, int squad);
