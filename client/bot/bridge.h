// A real client for a program in any language: orders in as JSON Lines, views and events out.
#pragma once

#include "client/core/login.h"

// Runs until the end of input, or for `seconds` if that is not zero. Returns the status to exit
// with.
int bridge_run(Login *login, Faults faults, uint64_t seed, double seconds);
