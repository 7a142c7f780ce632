// What a spectator, or the viewer of a recording, can do.
#pragma once

#include "client/ui/ui.h"

// Whether a spectator's squad has gone from the game.
bool watching_has_lost_squad(const Watching *watching, const Status *status);

// For a spectator. False if nobody is playing.
bool watching_follow_next(Watching *watching, Session *session);

void watching_update(Ui *ui, Micros elapsed);

// False if it is none of a watcher's.
bool watching_act(Ui *ui, Action action);

// A recording's timeline is along the bottom, from here on.
#define TIMELINE_LEFT 11.5f // in lines
void draw_watching(const Ui *ui, float *floor);
