// A claim pays, opens and shows nothing until its commit comes back. A failed commit releases it.
#pragma once

#include "server/world/state.h"

// Whether the squad's player could give these goods up and take those on, if every claim of theirs
// that waits went whichever way is worse.
Refusal claims_can_pay(const World *world, int squad, const Goods *goods);

// What the squad holds of an item, less what it has promised.
int64_t claims_spendable(const World *world, int squad, const char *item);

// Reserves a flag that must be new. False if it is set, or a claim that waits would set it.
bool claims_take_guard(World *world, const char *key);

// Makes it wait for the disk, unless its guard is someone else's. A refusal is told to the squad.
bool claims_file(World *world, int squad, const Claim *claim);

// For a flag that is nobody's doing in particular, and of which nobody is told.
void claims_file_flag(World *world, FlagKey flag);

// With no checks, in the name of that squad's player or of nobody. There must be room.
void claims_add(World *world, int squad, const Claim *claim);
int claims_room(const World *world);

// Takes the next that waits off a span, which may also hold others' claims.
const Deed *claims_next(const World *world, Span *span);

// Oldest first; NULL past the last.
const Deed *claims_waiting(const World *world, int index);

void claims_drop_settled(World *world);
