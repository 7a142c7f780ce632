// Waiting on a socket that belongs to a library. There is none of this for Windows.
#pragma once

#include "common/os/clock.h"

#include <stdbool.h>

// Until it can be read or, if asked, written. False if that time comes first.
bool readiness_wait(int socket, bool or_written, Micros until);
