// Keeping a session's map as the server says that it now is.
#pragma once

#include "client/core/session_state.h"

// For a map that has just come: each object is as it is drawn, and there are no variants.
void changes_begin(Session *session);

// Returns whether the doors must be hung again.
bool changes_take(Session *session, const Message *message);
