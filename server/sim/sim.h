// server/sim: one map, running. The state plus one tick's inputs gives the next state plus events.
// It has no socket, file, clock or global, a step allocates nothing, and a run repeats bit for bit.
// What a player may see of it is in views.h.
#pragma once

#include "protocol/types/event.h"
#include "protocol/types/input.h"
#include "protocol/types/level.h"
#include "server/nav/nav.h"
#include "server/sim/rules.h"

// Goes up whenever the same inputs would give a different run, so that old recordings can say so.
enum {
    SIM_VERSION = 1
};

enum {
    DEFAULT_SQUAD_SOLDIERS = 5,
    MAX_TICK_INPUTS = 16384
};

typedef struct Sim Sim;

typedef struct SimDesc {
    const Level *level; // read only while the Sim is made
    Rules rules;
    uint64_t seed;
    Tick tick;        // before the first step
    int max_squads;   // squads are numbered from 0 to one less than this
    int max_soldiers; // zero for max_squads default squads
} SimDesc;

// NULL if a soldier fits nowhere on the map. Release with sim_destroy.
Sim *sim_create(const SimDesc *desc, Error *error);
void sim_destroy(Sim *sim);

typedef struct SoldierDesc {
    Vec2 at;
    EntityKind weapon;
} SoldierDesc;

typedef struct SquadDesc {
    int team;
    int soldier_count; // zero for the default squad, four rifles and a blade, round `at`
    Vec2 at;
    SoldierDesc soldiers[MAX_SQUAD_SOLDIERS]; // the first is the leader
} SquadDesc;

// For setting a scene before the first step. False if the number is taken or there is no room for
// the soldiers. In a fresh Sim, soldiers get the ids 1, 2, 3... in the order they are added.
bool sim_add_squad(Sim *sim, int number, const SquadDesc *desc);

// Runs one tick with up to MAX_TICK_INPUTS inputs. Any values are safe: a bad order is rejected
// with an event, and any other input that makes no sense is ignored.
void sim_step(Sim *sim, const Input *inputs, int count);

// The events of the last step, good until the next.
const Event *sim_events(const Sim *sim, int *count);
int sim_max_events(const Sim *sim);

Tick sim_tick(const Sim *sim);
uint64_t sim_hash(const Sim *sim);
const Rules *sim_rules(const Sim *sim);
const Nav *sim_nav(const Sim *sim);
Vec2 sim_next_spawn(const Sim *sim);

// Path search work done so far, in the units of the search_budget rule.
int64_t sim_search_work(const Sim *sim);

// A soldier or a target exactly as it is, for traces and tests.
typedef struct BodyReport {
    EntityId id;
    EntityKind kind;
    int team, squad; // a target has neither: both are -1
    Vec2 at, facing;
    int hp;
    SoldierState state;
    HoldReason holding;
} BodyReport;

// Gives each soldier and then each target in turn, dead ones too. Start `*cursor` at zero.
bool sim_next_body(const Sim *sim, int *cursor, BodyReport *report);
