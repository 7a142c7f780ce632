// client/core: a client with no window. It runs no game rules, and time is passed in.
#pragma once

#include "client/core/finder.h"   // the games on the local network
#include "client/core/login.h"    // who the player is, and which servers they trust
#include "client/core/mirror.h"   // the server's view, rebuilt from snapshots
#include "client/core/playback.h" // smooth motion between snapshots
#include "client/core/session.h"  // a connection that mends itself
