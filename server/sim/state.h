// The inside of a Sim, shared by the files of server/sim and seen by nobody else.
#pragma once

#include "common/base/rng.h"
#include "server/nav/flood.h"
#include "server/nav/route.h"
#include "server/sim/sim.h"

// A dead target starts to clear its home this long before it returns, so nobody is caught inside.
enum {
    CLEARING_TICKS = 8
};

enum {
    NOBODY = -1,
    NO_TASK = -1,
    TARGET_TEAM = 255,
    BULLETS_PER_SOLDIER = 8,
    MAX_BARRIERS = 4,
    MAX_VANTAGES = 4,
    MAX_NEWCOMERS = 128,
};

// Ticks since the Sim was made. Unlike a Tick it never wraps, so a zeroed deadline is in the past.
typedef int64_t Age;

// What soldiers and targets share, and all that a soldier reads of its neighbours.
typedef struct Body {
    Vec2 at, velocity;
    Vec2 heading; // the way it is trying to walk; zero while it stands
    float radius;
    int hp;
    int incoming; // damage in the bullets now flying at it
    uint8_t kind; // an EntityKind; KIND_NONE in a free slot
    uint8_t team, jumps;
    bool is_seen; // by the other side, where there are camps
    uint16_t generation;
    Age born;     // when it last came to life
    Vec2 seen_at; // where it last was seen
} Body;

typedef struct Target {
    Vec2 home;
    Age returns; // while it is dead
} Target;

// Why a soldier is walking. Those later in the list have right of way.
typedef enum Motion {
    MOTION_REST,
    MOTION_RETURN, // to its post
    MOTION_SHIFT,  // to a place to fight from
    MOTION_MARCH,  // under orders
    MOTION_DRIVEN, // steered by the player
} Motion;

typedef enum PathRequest {
    PATH_NONE,
    PATH_OWN,  // to its own goal
    PATH_TASK, // for everyone who shares its task
} PathRequest;

// One walk, from setting off to resting. Zeroed at each start.
typedef struct Walk {
    Motion motion;
    Vec2 goal;
    bool has_route;
    bool in_formation; // its route is the task's
    int leg;           // the waypoint that it is walking to
    float left;        // the distance still to go
    Space space_ahead; // the tightest of the next few units
    Vec2 slot;         // in formation: x ahead of the leader, y to its right
    float pace;        // a share of full speed
    float file_place;  // where the order ends in a passage: how far short of that its goal is
    Age may_replan;

    int detour_side; // -1 or 1 while going round someone
    int blocked_ticks;
    Age keeps_right_until;

    int turn; // one more than the passage whose turn it has; zero for none
    bool waiting;
    int waited_ticks;

    // Progress, judged once a window
    int window_ticks, stalls;
    float best_left;
    Vec2 window_start;
    Vec2 side_step;
    Age side_step_until;
} Walk;

typedef struct Yield {
    int to; // the soldier to let by
    Age until;
    bool stepping;  // still getting out of the way
    bool backs_out; // hugging a wall has been tried
    int failed_ticks;
    Age cornered_until; // it had nowhere to go, and has right of way meanwhile
} Yield;

typedef struct Weapon {
    Age ready, next_look, next_solve;
    Age fighting_until, next_cover_search;
    int foe;
    HoldReason holding;
    bool forbidden;
} Weapon;

typedef struct Soldier {
    int squad, task;
    Vec2 post; // where it belongs when it has nothing to do
    Vec2 facing;
    bool holds_ground;
    bool jostled; // something may overlap it, so it cannot sleep
    int jostled_ticks;
    PathRequest request;
    int helped_ticks; // while it is down
    int patient;      // whom it last went to help
    Age busy_until;   // talking, or helping a friend: it has no time for targets
    Walk walk;
    Yield yield;
    Weapon weapon;
} Soldier;

typedef uint32_t Members; // bit n is the squad's nth soldier

// An order, with its soldiers looked up.
typedef struct Directive {
    OrderKind kind;
    Vec2 vector;
    uint32_t choice;
    Members members;
    char item[MAX_ITEM_BYTES + 1];
    Vec2 facing;
} Directive;

// An order that takes time, being carried out. It is free when it has no members.
typedef struct Task {
    Directive order;
    int squad;
    Members fallen; // on the way
    Age started;
    Age lapses; // steering ends; or a quarry that has taken no harm is given up
    bool needs_path, unreachable;
    bool said_unreachable, said_stuck;
    int quarry, spared; // the enemy being fought, and one that was given up
    Age quarry_born;
    int quarry_hp;
    int most_others;        // that have stood near its goal
    int object, approaches; // of an errand
    Age tends_until;        // an attack_move has stopped for the fallen
    int barrier_count;      // passages that it has found an enemy standing in
    bool has_no_way_round;
    Barrier barriers[MAX_BARRIERS];
} Task;

typedef struct Squad {
    int count; // zero in a free slot
    int soldiers[MAX_SQUAD_SOLDIERS];
    Shape shape;
    bool is_guest, has_just_arrived;
    Vec2 home;      // where it came onto the map
    Vec2 last_step; // where its leader last was under orders, to tell when it enters something
    Age fighting_until, alert_until; // one of it has just attacked, or had an enemy in range
    Age regroups_until;
    int task_top; // no task from here on is in use
    int queued, wiped_ticks;
    Task tasks[MAX_SQUAD_SOLDIERS];
    Directive queue[MAX_QUEUED_ORDERS];
    Directive unfinished; // a move that ended among others
    int others_there;
    Directive last_move; // for those who are still where it left them
    bool last_move_fell_short;
} Squad;

typedef enum Mood {
    MOOD_ABSENT,
    MOOD_CALM, // on guard, on patrol, or going back
    MOOD_FIGHTING,
    MOOD_SEARCHING,
    MOOD_CLEARED,
} Mood;

// The mind of a hostile squad.
typedef struct Camp {
    int object, route; // the second may be NOBODY
    int size, blades;
    Mood mood;
    Vec2 post; // where it goes back to
    int waypoint, direction;
    Vec2 clue;  // where it last saw or heard an enemy
    int hunted; // the squad that it last saw
    bool sees_enemy, has_heard;
    bool has_strayed;         // it has been led as far as it will go
    bool was_hit_by_a_player; // and not only by guests, who set no flags
    Age saw_enemy, busy_until;
    FlagKey flag;
} Camp;

typedef struct Bullet {
    Vec2 at, direction;
    float flight_left;
    EntityId by, aimed_at;
    int squad, team;
} Bullet;

typedef struct Blow {
    int by, on;
} Blow;

// Whose turn it is in a place that fits one at a time.
typedef struct Passage {
    Vec2 entry, exit; // of those who have it, or had it last
    int squad;        // the last to be let in
    Age held_until;
    Age wanted_since, wanted_until; // by someone going the other way
} Passage;

// Soldiers who wait for a path. The links are in their tickets.
typedef struct Queue {
    int first, last, count;
} Queue;

typedef struct Ticket {
    Queue *queue; // NULL if it is in none
    int previous, next;
    Age since;
} Ticket;

// Finds paths up to some length, one at a time.
typedef struct Desk {
    Search search;
    float longest;
    Queue players, camps;
    int picks;
    int serving; // or NOBODY
    Vec2 from;
    Trip trip; // that is being searched for
    Barrier barriers[MAX_BARRIERS];
    int barrier_count;
    int searches, vantage_count; // the first search is for the goal itself
    Vec2 vantages[MAX_VANTAGES];
    Route best;
    Vec2 best_goal;
    float best_walk;
} Desk;

enum {
    DESK_COUNT = 3
};

typedef struct Planner {
    Jumps jumps;
    Desk desks[DESK_COUNT]; // from short paths to long
    Ticket *tickets;        // by soldier
    int64_t work_done;
} Planner;

struct Sim {
    Rules rules;
    Tilemap map;
    Nav nav;
    uint64_t seed;
    Tick tick;
    Age age;
    bool tick_has_begun;
    const Flags *flags; // or NULL

    Level level; // its objects only
    char **object_keys;
    PointGrid object_grid; // of those that can be used
    float longest_reach;
    Request *requests;
    int request_count;

    // Soldiers come first in `bodies`, and share their index with `soldiers` and `routes`.
    Body *bodies;
    Soldier *soldiers;
    Route *routes;
    int max_soldiers, soldier_top, soldier_count;
    int first_free;  // no soldier's slot before this one is free
    Target *targets; // target n is body max_soldiers + n
    int target_count;
    Squad *squads;
    int *squad_numbers; // of those that are here, in order
    int max_squads, squad_count;
    Camp *camps; // camp n has the squad max_squads + n
    int camp_count;
    uint32_t teams; // a bit for each team that has had a squad here

    PointGrid soldier_grid, target_grid; // by body index, as of the last movement
    PointGrid side_grids[2];             // the players' team and the rest, where there are both
    int newcomers[MAX_NEWCOMERS];        // soldiers who are not yet in the grids
    int newcomer_count;
    Vec2 *spawns;
    int spawn_count, next_spawn;
    Bullet *bullets;
    int bullet_count;
    Blow *blows; // of this tick
    int blow_count;
    Event *events;
    int event_count, max_events;

    Planner planner;
    Passage *passages;
    Age packed_until; // the floor round a spawn has just been found full
    int spots_left;   // searches for standing room that may still be made this tick
    int solves_left;  // firing positions that may still be worked out this tick
    Flood flood;      // scratch
};

static inline EntityId body_id(const Sim *sim, int body) {
    return entity_id((uint32_t)body + 1, sim->bodies[body].generation);
}

// NOBODY for an id that is stale or was never given out.
static inline int body_of_id(const Sim *sim, EntityId id) {
    int body = (int)entity_slot(id) - 1;
    bool exists = body >= 0 && body < sim->max_soldiers + sim->target_count &&
                  sim->bodies[body].kind != KIND_NONE;
    return exists && body_id(sim, body) == id ? body : NOBODY;
}

static inline bool body_is_alive(const Sim *sim, int body) {
    return body != NOBODY && sim->bodies[body].hp > 0;
}

static inline bool body_is_soldier(const Sim *sim, int body) {
    return body != NOBODY && body < sim->max_soldiers;
}

static inline bool target_is_solid(const Sim *sim, int body) {
    return sim->bodies[body].hp > 0 ||
           sim->targets[body - sim->max_soldiers].returns - sim->age <= CLEARING_TICKS;
}

static inline bool squad_is_camp(const Sim *sim, int squad) {
    return squad >= sim->max_squads;
}

static inline Squad *squad_of(const Sim *sim, int soldier) {
    return &sim->squads[sim->soldiers[soldier].squad];
}

// NULL if it has none.
static inline Task *task_of(const Sim *sim, int soldier) {
    int task = sim->soldiers[soldier].task;
    return task == NO_TASK ? NULL : &squad_of(sim, soldier)->tasks[task];
}

static inline bool soldier_is_yielding(const Sim *sim, int soldier) {
    return sim->age < sim->soldiers[soldier].yield.until;
}

// NULL if that side has no enemy of the team, and so need not be looked through.
static inline const PointGrid *enemies_on_side(const Sim *sim, int team, int side) {
    uint32_t teams_there = side == 0 ? 1u << PLAYERS_TEAM : ~(1u << PLAYERS_TEAM);
    return sim->teams & teams_there & ~(1u << team) ? &sim->side_grids[side] : NULL;
}

// Some of a squad's soldiers, as body indexes, the leading one first.
typedef struct Party {
    int count;
    int soldiers[MAX_SQUAD_SOLDIERS];
} Party;

static inline Party party_of(const Squad *squad, Members members) {
    Party party;
    party.count = 0;
    for (; members; members &= members - 1) {
        party.soldiers[party.count++] = squad->soldiers[__builtin_ctz(members)];
    }
    return party;
}

// Work that need not be done every tick is spread over `period` ticks by index.
static inline bool sim_is_turn(const Sim *sim, int index, int period) {
    return (sim->age + index) % period == 0;
}

// Luck belongs to one body and one tick. Drawn from a shared stream, it would let what is hidden
// change the course of what is seen.
static inline Rng sim_luck(const Sim *sim, int body) {
    Rng rng = {sim->seed + (uint64_t)sim->age * MAX_ENTITY_SLOT + (uint64_t)body};
    return (Rng){rng_next(&rng)};
}

void sim_emit(Sim *sim, Event event);
void sim_emit_for_squad(Sim *sim, EventType type, int squad, uint32_t amount);
void sim_request(Sim *sim, Request request);
void sim_index_soldiers(Sim *sim);
void sim_index_newcomers(Sim *sim);
