// The map's objects as entities: which one a leader has designated, and which it has stepped on.
// What using one does is the world's business; the Sim only makes a Request.
#pragma once

#include "server/sim/types.h"

const char *sim_object_key(const Sim *sim, int index); // NULL for one that cannot be used
ObjectState sim_object_state(const Sim *sim, int index);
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

// Fires the portals and triggers that leaders have just entered.
void objects_step(Sim *sim);
