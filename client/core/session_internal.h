// What the files of a Session share: session.c (its life), receive.c and outbox.c.
#pragma once

#include "client/core/session.h"

void session_transmit(Session *session, const Message *message);
void session_enter(Session *session, SessionPhase phase);

// The connection has gone; tries again if that makes sense.
void session_on_drop(Session *session);

void session_receive(Session *session, Bytes packet);
void session_drain_outbox(Session *session);

// Makes it the map that `map_header` announced. On failure the session has failed.
bool session_load_map(Session *session, Bytes packed);
