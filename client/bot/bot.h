// client/bot: clients that nobody watches, on client/core.
#pragma once

#include "client/bot/audit.h"  // checking each snapshot
#include "client/bot/bridge.h" // a squad commanded through standard input and output
#include "client/bot/roam.h"   // choosing orders at random
#include "client/bot/soak.h"   // many bots at once
