// A world's units, weapons and items. The engine knows kinds of gear, and never a piece by name.
#pragma once

#include "protocol/types/goods.h"
#include "protocol/types/view.h"

enum {
    MAX_GEAR = 128, // weapons and items together
    MAX_UNITS = 64,
    MAX_UNIT_ROWS = 256, // those, and the variants that a map has of them
    MAX_BODY_SIZES = 8,  // a map is baked once for each
    MAX_PELLETS = 16,
    MAX_LOOT_BYTES = 127,
    NO_GEAR = -1,
    NO_UNIT = -1,
};

// Every armoury starts with these two units, and with their weapons at the same two numbers.
enum {
    USUAL_GUNNER,
    USUAL_FENCER,
};

// The numbers are part of the protocol.
typedef enum GearKind {
    GEAR_PLAIN, // it is only carried
    GEAR_GUN,
    GEAR_BLADE,
    GEAR_HEALING,
    GEAR_EXPLOSIVE,
    GEAR_STUN,
    GEAR_SMOKE,
    GEAR_ABILITY, // a script says what it does
    GEAR_CHARGE,  // it is fixed to a door or a wall
    GEAR_KIND_COUNT,
} GearKind;

// What its player picks.
typedef enum AbilityAim {
    AIM_AT_A_POINT,
    AIM_AT_A_PLACE, // to build on: the middle of a cell that is free
    AIM_AT_NOTHING,
} AbilityAim;

// Sets of kinds.
enum {
    GUNS = 1 << GEAR_GUN,
    WEAPONS = GUNS | 1 << GEAR_BLADE,
    EXPLOSIVES = 1 << GEAR_EXPLOSIVE,
    LINGERING = 1 << GEAR_STUN | 1 << GEAR_SMOKE,
    THROWABLES = EXPLOSIVES | LINGERING,
    REMEDIES = 1 << GEAR_HEALING,
    ABILITIES = 1 << GEAR_ABILITY,
    CHARGES = 1 << GEAR_CHARGE,
};

// X(name, least, most, whether it is whole, the kinds that have it). Times are in seconds, and
// angles in degrees. The order is the wire's, so add rows at the end.
#define GEAR_FIGURES(X)                                                                            \
    X(damage, 1, 65535, true, WEAPONS | EXPLOSIVES | CHARGES)                                      \
    X(range, 0.2, VIEW_RADIUS, false, WEAPONS | THROWABLES | ABILITIES) /* a blade's is the gap */ \
    X(reload, 0.03, 60, false, WEAPONS)             /* between blows, or bursts */                 \
    X(pierce, 0, 65535, true, WEAPONS | EXPLOSIVES) /* armour that it ignores */                   \
    X(spread, 0, 60, false, GUNS)                   /* the whole cone */                           \
    X(pellets, 1, MAX_PELLETS, true, GUNS)                                                         \
    X(burst, 1, 32, true, GUNS)                                                                    \
    X(burst_gap, 0.03, 2, false, GUNS)                                                             \
    X(magazine, 0, 255, true, GUNS) /* zero never runs out */                                      \
    X(magazine_reload, 0.05, 60, false, GUNS)                                                      \
    X(speed, 4, 200, false, GUNS | THROWABLES)                                                     \
    X(suppression, 0, 5, false, GUNS) /* how long one bullet keeps heads down */                   \
    X(radius, 0.5, 8, false, THROWABLES | ABILITIES | CHARGES)                                     \
    X(fuse, 0, 10, false, THROWABLES | CHARGES) /* from landing, or to fix it */                   \
    X(lasts, 0.1, 120, false, LINGERING | CHARGES)                                                 \
    X(heal, 1, 65535, true, REMEDIES)                                                              \
    X(cooldown, 0, 3600, false, ABILITIES)                                                         \
    X(cost, 0, 1000, true, ABILITIES)                      /* how many are used up */              \
    X(aim, 0, AIM_AT_NOTHING, true, ABILITIES)             /* an AbilityAim */                     \
    X(noise, 0, 64, false, WEAPONS | THROWABLES | CHARGES) /* how far off it is heard */

#define UNIT_FIGURES(X)                                                                 \
    X(hp, 1, 65535, true, 0)                                                            \
    X(speed, 0.5, 30, false, 0)                                                         \
    X(radius, 0.1, 1, false, 0)                                                         \
    X(armour, 0, 65535, true, 0)       /* taken off each hit */                         \
    X(sight, 0, VIEW_RADIUS, false, 0) /* how far off it notices, as a calm hostile */  \
    X(field_of_view, 10, 360, false, 0)                                                 \
    X(heals, 0, 1000, true, 0)              /* hp a second, for each friend close by */ \
    X(dark_sight, 0, VIEW_RADIUS, false, 0) /* how far it sees into the dark */

#define X(name, ...) float name;
typedef struct Gear {
    char name[MAX_ITEM_BYTES + 1];
    uint32_t kind; // a GearKind
    GEAR_FIGURES(X)
} Gear;

typedef struct Unit {
    char name[MAX_ITEM_BYTES + 1];
    uint32_t weapon;     // its place among the gear
    uint32_t base, look; // the units that it is a variant of, and that it is drawn as; or itself
    UNIT_FIGURES(X)
    char drops[MAX_LOOT_BYTES + 1], carries[MAX_LOOT_BYTES + 1]; // players are not told of these
} Unit;
#undef X

typedef struct Armoury {
    int gear_count, unit_count, squad_count;
    Gear gear[MAX_GEAR];
    Unit units[MAX_UNIT_ROWS];     // a variant's is past MAX_UNITS, and in use if it has a name
    int squad[MAX_SQUAD_SOLDIERS]; // the units that a new player has
} Armoury;

// For going through the figures of a Gear or a Unit.
typedef struct Figure {
    const char *name;
    size_t offset;
    float least, most;
    bool is_whole;
    unsigned kinds;
} Figure;

typedef struct FigureTable {
    const Figure *rows;
    int count;
} FigureTable;

enum {
    MAX_FIGURES = 32 // in one table
};

FigureTable gear_figures(void);
FigureTable unit_figures(void);

static inline float *figure_in(void *owner, const Figure *figure) {
    return (float *)((char *)owner + figure->offset);
}

static inline float figure_of(const void *owner, const Figure *figure) {
    return *(const float *)((const char *)owner + figure->offset);
}

// Indexed by GearKind.
extern const char *const GEAR_KIND_NAMES[GEAR_KIND_COUNT];

extern const char *const ABILITY_AIM_NAMES[AIM_AT_NOTHING + 1];

static inline bool gear_is(const Gear *gear, unsigned kinds) {
    return kinds >> gear->kind & 1;
}

// NO_GEAR or NO_UNIT if there is none of that name among those kinds.
int armoury_find_gear(const Armoury *armoury, const char *name, unsigned kinds);
int armoury_find_unit(const Armoury *armoury, const char *name);

// The same, but the error names the nearest.
bool armoury_need_unit(const Armoury *armoury, const char *name, int *unit, Error *error);

// Any number is safe. One that the armoury lacks gives its first row.
static inline const Gear *armoury_gear(const Armoury *armoury, uint32_t number) {
    return &armoury->gear[number < (uint32_t)armoury->gear_count ? number : 0];
}

static inline const Unit *armoury_unit(const Armoury *armoury, uint32_t number) {
    bool is_variant =
        number >= MAX_UNITS && number < MAX_UNIT_ROWS && armoury->units[number].name[0];
    return &armoury->units[number < (uint32_t)armoury->unit_count || is_variant ? number : 0];
}
