// Chests, signs, people, props and portals.
#pragma once

#include "client/ui/ui.h"

void draw_objects(Ui *ui);

// They go under the fog, since nothing is done with them.
void draw_props(Ui *ui);
