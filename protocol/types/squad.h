// A squad as a plain value.
#pragma once

#include "protocol/types/order.h"

typedef struct SoldierDesc {
    Vec2 at;
    char unit[MAX_ITEM_BYTES + 1]; // the first unit stands in for none, or one that the world lacks
    int wounds;                    // hp short of full health
} SoldierDesc;

// How it passes between maps.
typedef struct SquadDesc {
    int team;
    int soldier_count;                        // zero for the world's starting squad, round `at`
    Vec2 at;                                  // where it comes onto the map
    SoldierDesc soldiers[MAX_SQUAD_SOLDIERS]; // the first is the leader
    bool gathers;                             // round `at`, wherever its soldiers say they are
    bool is_guest;
    Shape shape;
    Vec2 facing;           // zero for up
    uint32_t holding_fire; // a bit for each soldier
} SquadDesc;

// A player's, as it is saved, recorded, and brought back into a world. protocol/codec/json_squad.c
// is its one written form, and is_same_squad in server/host/save/roster.c says when to save it.
typedef struct SavedSquad {
    SquadDesc desc;
    char team[MAX_NAME_BYTES + 1];     // empty in a world that has none
    bool is_arriving;                  // it has left another server, and has no place here yet
    char arrival[MAX_LABEL_BYTES + 1]; // the spawn that it is then bound for; empty for the usual
} SavedSquad;
