// Answering a hello: with a seat, or with the reason why not.
#pragma once

#include "server/host/state.h"

// `malformed` says what was wrong if the hello could not all be read, and is otherwise NULL.
void admission_answer(Host *host, int peer, const Hello *hello, const char *malformed);
