// What the player is told of how the game is going: who has come, gone or fallen, and how it ended.
#pragma once

#include "client/ui/ui.h"

// Once a frame.
void tidings_update(Ui *ui, double seconds);

// For each event that is not private to the squad.
void tidings_take_event(Ui *ui, const Event *event);
