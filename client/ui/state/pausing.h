// The player's wish for the game to stand still, and the time that it has.
#pragma once

#include "client/core/session.h"

// Zeroed is ready.
typedef struct Pausing {
    bool is_wanted; // by the key for it
    bool is_asked;  // of the server
    bool was_paused;
    Micros stood; // in all
} Pausing;

void pausing_toggle(Pausing *pausing);

// The server may have forgotten, as it does when the connection drops.
void pausing_ask_again(Pausing *pausing);

// Once a frame. A player who is alone also pauses while they are `is_away` in a menu.
void pausing_update(Pausing *pausing, Session *session, bool is_away, Micros elapsed);
