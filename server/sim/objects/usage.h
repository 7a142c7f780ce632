// Using objects: which one a leader has designated, which it has stepped on, and what lies at a
// soldier's feet. What using one does is the world's business; the Sim only makes a Request.
#pragma once

#include "server/sim/types.h"

const char *sim_object_key(const Sim *sim, int index);
bool sim_object_is_usable(const Sim *sim, int index);
ObjectState sim_object_state(const Sim *sim, int index);
ObjectState sim_object_state_for(const Sim *sim, int index, int squad); // with what it holds
ObjectState sim_object_state_as_known(const Sim *sim, int index, int side);

// The second changes if any state may have, but for those of the objects that the first lists.
const int *sim_changed_objects(const Sim *sim, int *count);
uint64_t sim_objects_digest(const Sim *sim);

Prompt sim_prompt(const Sim *sim, int squad);

// The object in that cell that the squad could use, or NOBODY.
int objects_in_cell(const Sim *sim, int squad, Cell cell);

// What a soldier has designated, or NOBODY.
int objects_designate(const Sim *sim, int soldier, Cell *aimed);

// Whether someone there could turn to the object and use it.
bool objects_in_reach(const Sim *sim, int object, Vec2 from);

// Asks for an object to be used, or with NOBODY tells the squad that there is nothing. A door is
// the Sim's own business, and is opened or shut at once.
void objects_use(Sim *sim, int soldier, int object);

// Fires the portals and triggers that leaders have just entered, and picks up what lies about.
void objects_step(Sim *sim);

// Among rivals, a side learns that something has been used up, locked or unlocked only by seeing
// it.
void objects_be_seen(Sim *sim);
