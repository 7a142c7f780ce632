// A loaded map as the host sees it: its Sim, and what is worked out once for all who are on it.
#pragma once

#include <jansson.h>

#include "common/os/worker.h"
#include "protocol/codec/delta.h"
#include "server/host/feed/gunfire.h"
#include "server/world/world.h"

// What a recording has last said of it.
typedef struct Trail {
    Keepsake *view; // or NULL
    uint32_t board_version;
} Trail;

// The states of a map's objects, as someone knows them.
typedef struct Knowledge {
    uint8_t *states;  // an ObjectState each
    int32_t *changes; // this tick's, as the pairs of a `states` message
    int change_count, capacity;
} Knowledge;

// What the players of one side have in common.
typedef struct Audience {
    Gunfire gunfire;
    Knowledge knowledge;
} Audience;

// It is built and torn down by a worker. In between, `serial` is not zero.
typedef struct Instance {
    Job job;
    const WorldDesc *world;
    int map;
    Commission commission;
    uint32_t serial;     // of this loading of the map
    Sim *sim;            // NULL if it could not be built
    json_t *saved_parts; // that it is to go on from, until it is installed; or NULL
    bool is_resumed;
    Error failure;
    Buffer packed_map;
    Viewer viewer;
    Past past;
    Trail trail;

    Audience *audiences[MAX_TEAMS]; // by side; NULL for one that no player can be of
    Event *events; // this tick's events that are not effects, with no fog, and its script's news
    int event_count, event_capacity;
    Knowledge truth;         // for a recording
    uint64_t objects_digest; // when the states were all worked out
} Instance;

// The pairs for every object that is not simply ready, from `*cursor` on, while there is room.
Ints instance_list_states(const Instance *instance, const Knowledge *knowledge, int *cursor,
                          int32_t *numbers, int capacity);

// These two are for the worker. The first is once the Sim is there.
void instance_open(Instance *instance);
void instance_close(Instance *instance);

// After a step.
void instance_refresh(Instance *instance, const World *world, int snapshot_rate);
