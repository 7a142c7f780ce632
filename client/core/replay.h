// A recording, played into a Session that has no connection, with no simulation. The session's
// listener hears of maps, views and events just as it would from a server.
#pragma once

#include "client/core/session.h"

typedef struct Replay Replay;

// Reads through the file once, to find its keyframes. NULL on failure. One that is damaged or cut
// short plays up to there. Release the session with session_free.
Replay *replay_open(const char *path, Session *session, SessionListener listener, Error *error);
void replay_close(Replay *replay);

// Both in ticks, from its first snapshot.
int replay_length(const Replay *replay);
int replay_position(const Replay *replay);

// Plays one more tick, unless it is at the end.
void replay_step(Replay *replay);

// Jumps either way, by way of the last keyframe before `position`. The listener gets a new map.
void replay_seek(Replay *replay, int position);

// The map shown is that of the squad which the session takes for its own. This moves on to another.
void replay_follow_next(Replay *replay);
