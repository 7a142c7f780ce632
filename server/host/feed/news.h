// Telling one player how their map differs from the one that they were sent, no faster than their
// line takes it. A change that must wait is one bit, and is described as it is when its turn comes.
#pragma once

#include "server/host/core.h"

// Zeroed is for one who has heard nothing. Release with news_free.
typedef struct News {
    bool has_begun;
    uint64_t *owed; // NULL while there is none
    int owed_count, next_word;
} News;

void news_free(News *news);

// Each tick, for a player who has the map.
void news_send(News *news, HostCore *core, int seat, const Instance *instance, uint32_t map_serial);

bool news_is_owed(const News *news, MapUpdate update);
