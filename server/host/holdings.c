#include "server/host/holdings.h"

#include <string.h>

void holdings_free(Holdings *holdings) {
    free(holdings->all);
    *holdings = (Holdings){0};
}

const Holding *holdings_find(const Holdings *holdings, const char *map) {
    for (int i = 0; i < holdings->count; i++) {
        if (strcmp(holdings->all[i].map.text, map) == 0) {
            return &holdings->all[i];
        }
    }
    return NULL;
}

void holdings_replace(Holdings *holdings, const MapName *maps, int count, Micros now) {
    Holdings fresh = {ALLOC(Holding, count), count};
    for (int i = 0; i < count; i++) {
        const Holding *old = holdings_find(holdings, maps[i].text);
        fresh.all[i] = (Holding){maps[i], old ? old->used_at : now};
    }
    holdings_free(holdings);
    *holdings = fresh;
}

void holdings_remove(Holdings *holdings, int index) {
    holdings->all[index] = holdings->all[--holdings->count];
}
