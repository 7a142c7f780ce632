// A loaded map as the host sees it: its Sim, and what is worked out once for all who are on it.
#pragma once

#include "common/os/worker.h"
#include "protocol/codec/delta.h"
#include "server/host/gunfire.h"
#include "server/world/world.h"

// What a recording has last said of it.
typedef struct Trail {
    View previous, current;
    int capacity; // of each
} Trail;

// It is built and torn down by a worker. In between, `serial` is not zero.
typedef struct Site {
    Job job;
    const WorldDesc *world;
    int map;
    uint32_t serial; // of this loading of the map
    Sim *sim;        // NULL if it could not be built
    Error failure;
    Buffer packed_map;
    Viewer viewer;
    Trail trail;

    Gunfire gunfire;
    Event *notices; // this tick's events that are not effects
    int notice_count, notice_capacity;

    uint8_t *states;       // an ObjectState each
    uint64_t flags_digest; // when those were worked out
    int32_t *changes;      // this tick's, as the pairs of a `states` message
    int change_count;
} Site;

// The pairs for every object that is not simply ready, from `*cursor` on, while there is room.
Ints site_list_states(const Site *site, int *cursor, int32_t *numbers, int capacity);
