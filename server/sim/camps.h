// Hostile squads. Each `hostile` object is a camp, whose mind gives its squad the same orders that
// a player would. Its squad's number comes after all the players'.
#pragma once

#include "server/sim/types.h"

typedef struct Camps Camps;

// Reads a hostile's `size` or `blades`, if it has that. False if it is not a count that can be.
bool camp_read_count(const LevelObject *object, const char *property, int least, int *count);

// Reads the camps from the level, and says how many there are and how many soldiers they have.
Camps *camps_make(const Level *level, bool is_peaceful, int *count, int *soldiers);
void camps_free(Camps *camps);

// In the order of a tick: before anyone moves; after everyone has; and after the shooting.
void camps_step(Sim *sim);
void camps_look(Sim *sim);
void camps_listen(Sim *sim);

uint64_t camps_hash(const Sim *sim, uint64_t hash);
