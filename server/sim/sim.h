// server/sim: one map, running. The state plus one tick's inputs gives the next state plus events.
// It has no socket, file, clock or global, a step allocates nothing, and a run repeats bit for bit.
// What a player may see of it is in views.h.
#pragma once

#include "protocol/types/event.h"
#include "protocol/types/input.h"
#include "protocol/types/level.h"
#include "protocol/types/status.h"
#include "server/nav/nav.h"
#include "server/sim/flags.h"
#include "server/sim/rules.h"

// Goes up whenever the same inputs would give a different run, so that old recordings can say so.
enum {
    SIM_VERSION = 2
};

enum {
    PLAYERS_TEAM = 0,
    HOSTILE_TEAM = 1,
    DEFAULT_SQUAD_SOLDIERS = 5,
    MAX_TICK_INPUTS = 16384,
    MAX_UNDERFOOT = 8, // portals and triggers that one step can fire
};

typedef struct Sim Sim;

typedef struct SimDesc {
    const Level *level; // read only while the Sim is made
    Rules rules;
    uint64_t seed;
    Tick tick;        // before the first step
    int max_squads;   // squads are numbered from 0 to one less than this
    int max_soldiers; // zero for max_squads default squads
    bool is_peaceful; // leaves the hostiles out
} SimDesc;

// NULL if a soldier fits nowhere on the map. Release with sim_destroy.
Sim *sim_create(const SimDesc *desc, Error *error);
void sim_destroy(Sim *sim);

// Sets its clock, and shows it the flags, which must outlive it and which it only reads.
void sim_join_world(Sim *sim, Tick tick, const Flags *flags);

typedef struct SoldierDesc {
    Vec2 at;
    EntityKind weapon;
    int wounds; // hp short of full health
} SoldierDesc;

// A squad as a plain value, which is how it passes between maps and into the save.
typedef struct SquadDesc {
    int team;
    int soldier_count; // zero for the default squad, four rifles and a blade, round `at`
    Vec2 at;           // where it comes onto the map
    SoldierDesc soldiers[MAX_SQUAD_SOLDIERS]; // the first is the leader
    bool gathers;                             // round `at`, wherever its soldiers say they are
    bool is_guest;
    Shape shape;
    Vec2 facing;           // zero for up
    uint32_t holding_fire; // a bit for each soldier
} SquadDesc;

// These are for between steps. Adding fails if the number is taken or there is no room for the
// soldiers. In a fresh Sim, soldiers get the ids 1, 2, 3... in the order they are added.
bool sim_add_squad(Sim *sim, int number, const SquadDesc *desc);
SquadDesc sim_describe_squad(const Sim *sim, int number);
void sim_remove_squad(Sim *sim, int number);
void sim_halt_squad(Sim *sim, int number);
void sim_move_squad(Sim *sim, int number, Vec2 to); // at once, to free floor round that point
void sim_rescue_squad(Sim *sim, int number);        // if an edit of the map has walled any of it in
bool sim_squad_is_near(const Sim *sim, int number, Vec2 point, float distance);

// For the next tick, those of the squad who are that near the point ignore targets.
void sim_keep_attention(Sim *sim, int number, Vec2 point, float distance);

// Reads a hostile's `size` or `blades`, if it has that. False if it is not a count that can be.
bool camp_read_count(const LevelObject *object, const char *property, int least, int *count);

// What a medkit does, and whether it would do anything.
void sim_heal(Sim *sim, int number);
bool sim_can_heal(const Sim *sim, int number);

// Finds the spawn of that name or, for an empty one, takes the usual ones in turn.
bool sim_take_spawn(Sim *sim, const char *name, Vec2 *at);

// Runs one tick with up to MAX_TICK_INPUTS orders, counting any that were applied since the last.
// Any values are safe: a bad order is rejected with an event, and other inputs are ignored.
void sim_apply(Sim *sim, const Input *input);
void sim_step(Sim *sim, const Input *inputs, int count);

// What a squad wants of the world, which alone can change a flag or an inventory.
typedef enum RequestKind {
    REQUEST_OBJECT, // to use the object `number`
    REQUEST_ANSWER, // to give the answer `number`
    REQUEST_ITEM,
    REQUEST_FLAG, // from no squad: to raise what the object `number` sets
} RequestKind;

typedef struct Request {
    RequestKind kind;
    int squad, number;
    char item[MAX_ITEM_BYTES + 1];
} Request;

// Those of the last step, good until the next.
const Request *sim_requests(const Sim *sim, int *count);

static inline int sim_max_requests(int squads) {
    return MAX_TICK_INPUTS + MAX_MAP_CAMPS +
           squads * (MAX_QUEUED_ORDERS + MAX_SQUAD_SOLDIERS + MAX_UNDERFOOT);
}

// The map's name and its objects, every one of which is an entity. It has no tiles.
const Level *sim_level(const Sim *sim);
const char *sim_object_key(const Sim *sim, int index); // NULL for one that cannot be used
ObjectState sim_object_state(const Sim *sim, int index);
Prompt sim_prompt(const Sim *sim, int squad);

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

// How many searches are waiting or under way.
int sim_path_backlog(const Sim *sim);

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

// False if the squad has no soldier of that rank.
bool sim_report_soldier(const Sim *sim, int squad, int rank, BodyReport *report);
