// What a Session does with each message from the server, which it trusts no more than it must.
#pragma once

#include "client/core/session_state.h"

void session_receive(Session *session, Bytes packet);

// Takes a message that only changes the session's Status. True if the dialogue has changed.
bool session_take_status(Session *session, const Message *message);

// Makes it the map that `map_header` announced. On failure the session has failed.
bool session_load_map(Session *session, Bytes packed);
