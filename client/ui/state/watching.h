// Whose squad is shown, and the playing of a recording on a clock of its own.
#pragma once

#include "client/core/playback.h"
#include "client/core/replay.h"

typedef struct Watching {
    Replay *replay;
    Micros clock, next_tick; // the replay's own time
    int speed;               // doublings
    bool is_paused, is_spectator;
    uint32_t followed; // the squad that is shown as the player's own
} Watching;

// The one that the picture runs on.
Micros watching_clock(const Watching *watching, Micros now);

// A player is shown their own squad; a spectator keeps the one chosen.
void watching_note_own_squad(Watching *watching, uint32_t squad);

// Whether a spectator's squad has gone from the game.
bool watching_has_lost_squad(const Watching *watching, const Status *status);

// For a spectator. False if nobody is playing.
bool watching_follow_next(Watching *watching, Session *session);

// The recording then stands in for a server, and fills `session`.
bool watching_open_replay(Watching *watching, const char *path, Session *session,
                          SessionListener listener, Error *error);

void watching_close_replay(Watching *watching);

// Does nothing unless a recording is playing.
void watching_advance(Watching *watching, const Session *session, Playback *playback,
                      Micros elapsed);

void watching_seek(Watching *watching, const Session *session, Playback *playback, int position);
void watching_toggle_pause(Watching *watching);
void watching_change_speed(Watching *watching, int doublings);
