// The player's wish for the game to stand still, and the panel that shows the vote.
#pragma once

#include "client/ui/ui.h"

// Zeroed is ready.
typedef struct Pausing {
    bool is_wanted; // by the key for it
    bool is_asked;  // of the server
    bool was_paused;
} Pausing;

// Once a frame. A player who is alone also pauses while they are in a menu.
void pausing_update(Ui *ui, Micros elapsed);

// Returns where its panel ends, or `top` if there is none.
float draw_pause(const Ui *ui, float left, float right, float top);
