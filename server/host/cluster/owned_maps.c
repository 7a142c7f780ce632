#include "server/host/cluster/owned_maps.h"

#include <string.h>

void owned_maps_free(OwnedMaps *owned_maps) {
    free(owned_maps->all);
    *owned_maps = (OwnedMaps){0};
}

const OwnedMap *owned_maps_find(const OwnedMaps *owned_maps, const char *map) {
    for (int i = 0; i < owned_maps->count; i++) {
        if (strcmp(owned_maps->all[i].map.text, map) == 0) {
            return &owned_maps->all[i];
        }
    }
    return NULL;
}

void owned_maps_replace(OwnedMaps *owned_maps, const MapName *maps, int count, Micros now) {
    OwnedMaps fresh = {ALLOC(OwnedMap, count), count};
    for (int i = 0; i < count; i++) {
        const OwnedMap *old = owned_maps_find(owned_maps, maps[i].text);
        fresh.all[i] = (OwnedMap){maps[i], old ? old->used_at : now};
    }
    owned_maps_free(owned_maps);
    *owned_maps = fresh;
}

void owned_maps_remove(OwnedMaps *owned_maps, int index) {
    owned_maps->all[index] = owned_maps->all[--owned_maps->count];
}
