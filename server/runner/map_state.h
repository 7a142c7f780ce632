// A map in play as the parts that are saved, and back. Times in them are by the map's own clock,
// which goes on from where it stopped.
//
//   head         a digest of its file, its clock, and how many objects it has
//   players/N    the accounts that are on it, 64 to a part
//   camp/N       one of the server's squads
//   object/N     one that is not as the file has it;  tile/X,Y likewise
//   doors/N      64 to a part;  grenades;  layers
//   state/N      those keys of `sortie.state` whose hash is N
#pragma once

#include "server/runner/saved_maps.h"
#include "server/world/world.h"

// Brings the parts up to date; or forgets them, if the map is to start afresh. It is for after a
// step. `maps` is a SavedMaps, and so this can be a World's `on_unloading`.
void map_state_save(void *maps, const World *world, int map);

// Whether it has claims waiting, which must not reach the disk without its parts.
bool map_state_is_owed(const World *world, int map);

// The first is for a Sim that has just been made, on any thread. It is false, having changed
// nothing, if the parts are of another file. The second is for once the world has it.
bool map_state_restore(Sim *sim, const json_t *parts);
void map_state_resume(World *world, int map, const json_t *parts);
