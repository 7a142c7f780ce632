// Showing players their own orders and their friends', also while the game is paused.
#pragma once

#include "server/host/feed/feed.h"

// Each tick, whether or not the world has stepped.
void plans_feed_everyone(Feeds *feeds, HostCore *core);
