// server/sim/objects: a map's objects, whether they were drawn or made in play. An object is what
// its type and its properties say, and is known by its number among the level's.
//
// Each line uses only those below it:
//   sentries    each tick: carrying, being hurt, watching and firing
//   light       lamps, and who is in the dark
//   breakables  walls and windows that can be opened
//   objects     making, changing and destroying
//   usage       which one a soldier is at, and using it
//   waking      giving one a body while an enemy is about
//   sightings   what each side knows
//   traits      what the properties mean
#pragma once

#include "server/sim/types.h"

void objects_open(Sim *sim, int side_count);
void objects_close(Sim *sim);
void objects_unshare(Sim *sim);
void objects_reset(Sim *sim); // to what the map has
void objects_index(Sim *sim); // fills the grids again, if anything has moved
uint64_t objects_hash(const Sim *sim, uint64_t hash);

// Both take `object` over, and fail, changing nothing, for what it cannot be. The first gives its
// number, or -1. In the second it has the type and the name that it had.
int sim_make_object(Sim *sim, LevelObject object, Error *error);
bool sim_change_object(Sim *sim, int index, LevelObject object, Error *error);
bool sim_destroy_object(Sim *sim, int index, Error *error);
// With no carrier, it is put down where it is.
bool sim_carry_object(Sim *sim, int index, EntityId carrier, Error *error);
void objects_note_carried(Sim *sim, int index); // tells the save, and those who see it, where it is
void sim_bar_object(Sim *sim, int index, bool is_barred);
void sim_mend_object(Sim *sim, int index); // to full health
// `hit` has the `amount`, and whoever did it.
void objects_wound(Sim *sim, int index, Event hit);

// Puts one back as it was saved, at that number.
typedef struct SavedObject {
    EntityId id;
    uint32_t hp;
    Sides aware;
    EntityId carrier;
} SavedObject;
void objects_restore(Sim *sim, LevelObject object, const SavedObject *saved);

// A pickup that was made in play has no flag. It is taken while that waits for the disk, and then
// either goes or is there again.
bool sim_object_needs_no_flag(const Sim *sim, int index);
void sim_take_pickup(Sim *sim, int index);
void sim_settle_pickup(Sim *sim, EntityId id, bool is_saved);
// While a key lies, its camp's flag is not raised, so it is to be had again if the map is not.
void sim_mark_drop(Sim *sim, int index, int camp_squad, bool is_key);

ObjectView sim_object_truth(const Sim *sim, int index);
int sim_find_object(const Sim *sim, EntityId id); // -1 if it has gone
