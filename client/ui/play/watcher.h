// What a spectator, or the viewer of a recording, can do.
#pragma once

#include "client/ui/ui.h"

// A camera that has been panned away stays there, unless the map changes.
void watcher_seek(Ui *ui, int position);

void watcher_update(Ui *ui, Micros elapsed);

// False if it is none of a watcher's.
bool watcher_act(Ui *ui, Action action);
