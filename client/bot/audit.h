// What must be true of every view that a server sends. Its checksum is checked by the session.
#pragma once

#include "client/core/session.h"

// Compares the mirror with what it was one snapshot earlier.
bool audit_view(const Session *session, Error *error);
