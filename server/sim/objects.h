// The map's objects as entities: which one a leader has designated, and which it has stepped on.
// What using one does is the world's business; the Sim only makes a Request.
#pragma once

#include "server/sim/state.h"

void objects_place(Sim *sim, const Level *level);
void objects_free(Sim *sim);

// The object in that cell that the squad could use, or NOBODY.
int objects_in_cell(const Sim *sim, const Squad *squad, Cell cell);

// What a soldier has designated, or NOBODY.
int objects_designate(const Sim *sim, int soldier, Cell *aimed);

// Asks for an object to be used, or with NOBODY tells the squad that there is nothing.
void objects_use(Sim *sim, int squad, int object);

// Fires the portals and triggers that leaders have just entered.
void objects_step(Sim *sim);
