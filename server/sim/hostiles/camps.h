// Hostile squads. Each `hostile` object is a camp, whose mind gives its squad the same orders that
// a player would. Its squad's number comes after all the players'.
#pragma once

#include "server/sim/hostiles/muster.h"
#include "server/sim/types.h"

typedef struct Camps Camps;
struct Camp;

// Reads the camps from the level, and says how many there are and how many soldiers they have.
Camps *camps_make(const Level *level, const Armoury *armoury, const SimDesc *desc, int *count,
                  int *soldiers);
void camps_free(Camps *camps);
void camps_unshare(Sim *sim); // after the roll

// These three are for between steps. The first returns the squad's number, or NOBODY for no room.
int camps_levy(Sim *sim, int team, Vec2 at, const Muster *muster);
int camps_levy_object(Sim *sim, int object); // likewise; one whose flag is raised stays away
void camps_remove(Sim *sim, int squad);
void camps_restart(Sim *sim); // of the levies, only those who return after a wipe stay
void camps_muster(Sim *sim);  // those of the map that are due appear

// One that was saved, with those soldiers and nothing to carry. With none it has gone: NULL.
struct Camp *camps_put_back(Sim *sim, int index, int object, const SquadDesc *desc);

// Before anyone moves.
void camps_step(Sim *sim);

uint64_t camps_hash(const Sim *sim, uint64_t hash);
