// Sending the world's art to those who ask for it, with what room is left when all else has gone.
#pragma once

#include "server/host/feed/feed.h"

// For `watch_art` and `want_art`.
void art_feed_take(ArtSent *sent, const Message *message);

// Each tick, after feed_everyone.
void art_feed_everyone(Feeds *feeds, HostCore *core);
