// The values that pass into and out of a Sim.
#pragma once

#include "protocol/types/event.h"
#include "protocol/types/input.h"
#include "protocol/types/level.h"
#include "protocol/types/squad.h"
#include "protocol/types/status.h"
#include "server/sim/conditions.h"
#include "server/sim/flags.h"
#include "server/sim/ground.h"

#define THROWING_STEP 0.5f // between the places that it tries to throw from

// Goes up whenever the same inputs would give a different run, so that old recordings can say so.
enum {
    SIM_VERSION = 3
};

enum {
    PLAYERS_TEAM = 0,
    HOSTILE_TEAM = 1,           // or the last of all, in a world that names its teams
    MAX_LEVIES = 256,           // squads that a map's script, or the world, has added at one time
    DEFAULT_SQUAD_SOLDIERS = 5, // in a world that does not say
    MAX_TICK_INPUTS = 16384,
    MAX_UNDERFOOT = 8, // portals and triggers that one step can fire
};

typedef struct Sim Sim;

typedef struct SimDesc {
    const Level *level; // read only while the Sim is made
    Rules rules;
    uint64_t seed;
    Tick tick;      // before the first step
    int max_squads; // squads are numbered from 0 to one less than this
    // If not zero, that many and the hostiles have the ids from 1, before the targets.
    int max_soldiers;
    bool is_peaceful;                  // leaves the hostiles out
    const uint8_t *sides;              // by team, in a world that names its teams; otherwise NULL
    const char *team_names[MAX_TEAMS]; // likewise; they must outlive the Sim
    bool takes_levies;
    const Armoury *draft; // NULL for the usual; read only while the Sim is made
    const Ground *ground; // in place of `level`, baked with the same radii; it must outlive the Sim
} SimDesc;

// What a squad wants of the world, which alone can change a flag or an inventory.
typedef enum RequestKind {
    REQUEST_OBJECT, // to use the `object`
    REQUEST_ANSWER, // to give the `answer`
    REQUEST_ITEM,
    REQUEST_THROW,  // to pay for the `grenade`; see sim_settle_throw
    REQUEST_GIVE,   // `count` of an item, to the `receiver`
    REQUEST_DROP,   // to be paid what the `unit` drops, with that `luck`; from no squad, to lay it
                    // down
    REQUEST_LOCKED, // to be told why the door, the `object`, stays shut
    REQUEST_FLAG,   // from no squad: to raise what the `object` sets
    REQUEST_ALARM,  // likewise its `alarm`
    REQUEST_USE_UP, // likewise its own key
} RequestKind;

typedef struct Request {
    RequestKind kind;
    int squad;
    union {
        int object, answer, grenade, receiver, unit;
    };
    char item[MAX_ITEM_BYTES + 1];
    union {
        int count, luck;
    };
    Vec2 at;     // of a drop, or an ability
    int dropper; // the squad that a drop comes from; or -1, if it is not to lie when nobody takes
                 // it
} Request;

// Something that those on a map must be told has changed, if they are of those sides.
typedef enum UpdateKind {
    UPDATE_VARIANT, // by its place in the armoury
    UPDATE_TILE,    // by its place among those that have changed
    UPDATE_LAYER,   // likewise
    UPDATE_OBJECT,
    UPDATE_KIND_COUNT,
} UpdateKind;

enum {
    ALL_SEEING = MAX_SIDES // in place of a side
};

typedef struct MapUpdate {
    UpdateKind kind;
    int index;
    Sides sides;
} MapUpdate;

// A soldier or a target exactly as it is, for traces and tests.
typedef struct BodyReport {
    EntityId id;
    EntityKind kind;
    int team, squad; // a target has neither: both are -1
    Vec2 at, facing;
    int hp;
    SoldierState state;
    HoldReason holding;
    const Unit *unit; // NULL for a target
    bool is_dead;
    float bleeding; // the seconds that it has left; zero if it is not
    EntityId carrier;
} BodyReport;
