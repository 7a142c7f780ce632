// A squad as a plain value.
#pragma once

#include "protocol/types/armoury.h"
#include "protocol/types/order.h"

typedef struct SoldierDesc {
    Vec2 at;
    char unit[MAX_ITEM_BYTES + 1]; // the first unit stands in for none, or one that the world lacks
    int wounds;                    // hp short of full health
    EntityId id;                   // that it is to have again, or zero
    int bled;                      // ticks, since it fell
} SoldierDesc;

// After these come the unit's figures, in the order of their table.
typedef enum ModifierKind {
    MODIFIES_WEAPON,
    MODIFIES_LOOK,
    MODIFIES_READINESS, // of an ability, for the whole squad: it is cooling down
    MODIFIES_FIGURE,
} ModifierKind;

// How one soldier differs from its unit.
typedef struct Modifier {
    int16_t rank, kind;
    int32_t ticks_left; // zero for good
    union {
        char name[MAX_ITEM_BYTES + 4];
        float figure;
    };
} Modifier;

typedef struct Modifiers {
    int count;
    Modifier all[MAX_SQUAD_MODIFIERS];
} Modifiers;

// As scripts and the save spell it; NULL past the last.
static inline const char *modifier_name(int kind) {
    static const char *const NAMES[MODIFIES_FIGURE] = {"weapon", "look", "cooldown"};
    FigureTable figures = unit_figures();
    return kind < MODIFIES_FIGURE                   ? NAMES[kind]
           : kind - MODIFIES_FIGURE < figures.count ? figures.rows[kind - MODIFIES_FIGURE].name
                                                    : NULL;
}

// How it passes between maps.
typedef struct SquadDesc {
    int team;
    int soldier_count;                        // zero for the world's starting squad, round `at`
    Vec2 at;                                  // where it comes onto the map
    SoldierDesc soldiers[MAX_SQUAD_SOLDIERS]; // the first is the leader
    bool gathers;                             // round `at`, wherever its soldiers say they are
    bool is_guest;
    Shape shape;
    Vec2 facing;                  // zero for up
    uint32_t holding_fire, quiet; // a bit for each soldier
    Modifiers modifiers;
} SquadDesc;

// A player's, as it is saved, recorded, and brought back into a world. protocol/codec/json_squad.c
// is its one written form, and is_same_squad in server/host/save/roster.c says when to save it.
typedef struct SavedSquad {
    SquadDesc desc;
    char team[MAX_NAME_BYTES + 1];     // empty in a world that has none
    bool is_arriving;                  // it has left another server, and has no place here yet
    char arrival[MAX_LABEL_BYTES + 1]; // the spawn that it is then bound for; empty for the usual
} SavedSquad;
