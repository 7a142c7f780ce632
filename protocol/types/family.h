// The kinds of object that the game gives a meaning to. The numbers are part of the protocol.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum FamilyId {
    FAMILY_UNKNOWN,
    FAMILY_SPAWN,
    FAMILY_TARGET,
    FAMILY_HOSTILE,
    FAMILY_CHEST,
    FAMILY_SIGN,
    FAMILY_NPC,
    FAMILY_PORTAL,
    FAMILY_TRIGGER,
    FAMILY_PROP,
    FAMILY_ROOM,
    FAMILY_ROUTE,
    FAMILY_DOOR,
    FAMILY_OBJECTIVE,
    FAMILY_MARKER, // only a named place, for a script
    FAMILY_PICKUP,
    FAMILY_NEUTRAL,
    FAMILY_BREAKABLE, // ground that a blast, a charge or a hand changes
    FAMILY_DARK,
    FAMILY_SCENERY, // only a picture, as large as its shape
    FAMILY_COUNT,
} FamilyId;

// How a squad's leader uses one.
typedef enum Use {
    USE_NONE,
    USE_BY_AIMING,
    USE_BY_STEPPING,
    USE_BY_NEARING, // which any of its soldiers can do
} Use;

typedef struct Family {
    const char *type;
    float radius; // of its standing body; zero if it has none
    Use use;
    const char *prompt;            // a localisation key, for one used by aiming
    bool is_consumed;              // by use, for the whole world; a trigger decides that for itself
    bool has_shape;                // the outline that it was drawn with matters
    bool has_traits;               // it can be solid, have health, watch and so on
    bool is_squad;                 // it stands for soldiers
    bool is_secret;                // players are never sent one
    const char *const *properties; // that mean something on it, and then NULL
} Family;

// Ignores case.
FamilyId family_find(const char *type);

// A number from a newer version gives the unknown family's row.
const Family *family_row(uint32_t id);
