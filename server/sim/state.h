// The inside of a Sim, shared by the files of server/sim. Nobody else sees it but
// server/runner/sim_parts.c, which saves it.
#pragma once

#include "common/base/alloc.h"
#include "common/base/rng.h"
#include "common/map/map.h"
#include "server/nav/flood.h"
#include "server/nav/route.h"
#include "server/sim/types.h"

enum {
    NOBODY = -1,
    NO_TASK = -1,
    TARGET_TEAM = 255,
    BULLETS_PER_SOLDIER = 8, // times the most pellets of any gun
    BLASTS_A_TICK = 2,       // more wait their turn
    MAX_DOORS_BLOWN = 8,     // by one blast
    MAX_BARRIERS = 4,
    MAX_NEWCOMERS = 128,
    MOST_COMPANY = 9,
    MAX_EVIDENCE = 64,      // then the oldest is forgotten
    MAX_MAP_CONTACTS = 128, // likewise
};

// Ticks since the Sim was made. Unlike a Tick it never wraps, so a zeroed deadline is in the past.
typedef int64_t Age;

// What soldiers, targets and the objects in a fight share, and all that a soldier reads of its
// neighbours.
typedef struct Body {
    Vec2 at, velocity;
    Vec2 heading; // the way it is trying to walk; zero while it stands
    float radius;
    int hp;
    int incoming; // damage in the bullets now flying at it
    Sides seen_by;
    uint16_t generation;
    uint8_t kind; // an EntityKind; KIND_NONE in a free slot
    uint8_t team; // its side, which allies share; the team itself is the squad's
    uint8_t jumps;
    uint8_t stance;     // all of a Stance but calling and being dead
    uint8_t unit, size; // a soldier's, in the armoury and among the ground's navs
    Age born;           // when it last came to life
    Vec2 seen_at;       // where it last was seen
} Body;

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

// steering.c
typedef struct Detour {
    int side; // -1 or 1 while going round someone
    int blocked_ticks;
    Age keeps_right_until;
} Detour;

// traffic.c
typedef struct Turn {
    int passage; // one more than the passage whose turn it has; zero for none
    bool waiting;
    int waited_ticks;
} Turn;

// stuck.c judges it once a window.
typedef struct Headway {
    int window_ticks, stalls;
    float best_left;
    Vec2 window_start;
    Vec2 side_step;
    Age side_step_until;
} Headway;

// stride.c
typedef struct Stride {
    Age last;    // of its ticks
    bool coasts; // it keeps its velocity, and not its heading
    int company_count;
    int company[MOST_COMPANY]; // those who were near when it began
} Stride;

// One walk, from setting off to resting. Only walk.c writes it; but the last four parts, once it
// has started them afresh, are each written by the file named above.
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

    Stride stride;
    Detour detour;
    Turn turn;
    Headway headway;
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
    int aimed_at;              // the soldier whom it last turned to
    int fired, fired_in_burst; // from this magazine
    Age reloads_until;
} Weapon;

// What fire and flashes have done to a soldier (harm.c).
typedef struct Nerve {
    Age stunned_until, pinned_until, flinches_until;
} Nerve;

// Getting away from a grenade (dodge.c).
typedef struct Dodge {
    bool is_running;
    Vec2 to;
} Dodge;

typedef struct Soldier {
    int squad, task;
    int object;                 // whose body it is, if it is no soldier's; and then,
    uint16_t former_generation; // of the place that it has borrowed
    Vec2 post;                  // where it belongs when it has nothing to do
    Vec2 facing;
    bool holds_ground;
    bool jostled; // something may overlap it, so it cannot sleep
    int jostled_ticks;
    PathRequest request;
    int helped_ticks; // while it is down
    int patient;      // whom it last went to help
    Age busy_until;   // talking, or helping a friend: it has no time for targets
    Dodge dodge;      // all from the top to the first of `walk` is read in every tick
    Nerve nerve;
    Yield yield;
    Weapon weapon;
    Walk walk;
    int bled_ticks; // since it fell
    int patients;   // whom it has helped in the tick `last_helped`
    Age last_helped;
    EntityId burden, carrier;    // whom it carries, and who carries it
    Vec2 eye;                    // past the door, while it peeks
    Age call_began, calls_until; // of the alarm
} Soldier;

typedef uint32_t Members; // bit n is the squad's nth soldier

typedef struct OrderRule OrderRule;

// An order, with its soldiers looked up.
typedef struct Directive {
    OrderKind kind;        // as it was given
    const OrderRule *rule; // as it is being carried out: an attack may become an attack_move
    Vec2 vector;
    Vec2 point; // that, as it was given
    uint32_t choice;
    Members members;
    Members fallen; // it was for these too, and they join in if they are raised
    char item[MAX_ITEM_BYTES + 1];
    Vec2 facing;
    uint32_t code, subject, count, ref; // as in an Order
    Age given;
    int quarry; // whom an attack has picked, once it has been checked
} Directive;

// A gap in a wall, as seen from the side that a squad is on.
typedef struct Doorway {
    int door; // or NOBODY
    Vec2 centre, inward;
    float half_width, half_depth;
    EntityId breakable; // the wall or window that fills it, if any
} Doorway;

typedef enum BreachStep {
    BREACH_APPROACH,
    BREACH_STACK,
    BREACH_READY,
    BREACH_OPEN,
    BREACH_PLANT,
    BREACH_WAIT, // for the bang
    BREACH_ENTER,
} BreachStep;

// approach.c, and the orders that use it
typedef struct Breach {
    BreachStep step;
    Doorway way;
    bool knows_side, takes_doors; // the second once it has found no good way round them
    float shortest;               // of the ways there, doors and all
    bool is_barred;               // no path leads into it
    int sides_tried;              // of that; one more once a way to the better has been settled
    int charge;                   // among the grenades
    int opener;
    Vec2 shelter; // the opener's place in the stack
    Age since;    // this step began
} Breach;

// interact.c
typedef struct Errand {
    int object, approaches;
    bool was_shut; // when it was ordered
} Errand;

// stairs.c
typedef struct Climb {
    EntityId portal;
    Vec2 arrival;
} Climb;

// An order that takes time, being carried out. It is free when it has no members.
typedef struct Task {
    Directive order;
    int squad;
    uint64_t locks; // if its path stops at a lock: doors_digest_for its squad just then
    Age started;
    Age lapses; // steering ends; or a quarry that has taken no harm is given up
    bool needs_path, unreachable;
    bool said_unreachable, said_stuck;
    int quarry, spared; // the enemy being fought, and one that was given up
    Age quarry_born;
    int quarry_hp;
    int most_others;   // that have stood near its goal
    Age tends_until;   // an attack_move has stopped for the fallen
    int barrier_count; // passages that it has found an enemy standing in
    bool has_no_way_round, said_locked;
    bool keeps_places;  // nobody shifts for a better shot
    bool is_ready;      // for its go-code
    bool opens_nothing; // its path is only being measured
    Barrier barriers[MAX_BARRIERS];
    union { // its rule's own
        Breach breach;
        Errand errand;
        Climb climb;
    };
} Task;

// Something that takes a soldier some time, being done (labour.c).
typedef struct Labour {
    Request request;          // that it ends with
    EntityId object, soldier; // the first is zero for an item
    Age ends;                 // zero if there is none
    bool held_ground;
} Labour;

typedef struct Squad {
    int count; // zero in a free slot
    int soldiers[MAX_SQUAD_SOLDIERS];
    Shape shape;
    int team;
    bool is_guest, has_just_arrived;
    bool is_passing;          // its leader is on a portal that it was not sent to
    bool is_revived, returns; // by friends, and after a wipe
    bool is_off_guard;        // a camp that is not in a fight, and so attacks nobody
    bool keeps_to_its_storey;
    float suspicion; // a camp's: it is sure at 1
    Vec2 home;       // where it came onto the map
    Vec2 last_step;  // where its leader last was under orders, to tell when it enters something
    Age fighting_until, alert_until; // one of it has just attacked, or had an enemy in range
    Age regroups_until, last_tended;
    int task_top; // no task from here on is in use
    int queued, wiped_ticks;
    Task tasks[MAX_SQUAD_SOLDIERS];
    Directive queue[MAX_SQUAD_ORDERS];
    Directive unfinished; // a move that ended among others
    int others_there;
    Directive last_move; // for those who are still where it left them
    bool last_move_fell_short;
    uint64_t last_move_locks; // as in a Task
    Age last_move_ended;
    const Inventory *inventory;                         // what it carries; NULL for nothing
    char units[MAX_SQUAD_SOLDIERS][MAX_ITEM_BYTES + 1]; // as they were asked for
    Labour labour;
    uint64_t
        outlook; // a digest of all that bore on which objects it could see, when it last looked
    Modifiers modifiers;
} Squad;

// Who is here (roll.c).
typedef struct Roll {
    int body_capacity, body_top;    // no body from the second on has been used
    int first_target, target_count; // targets are bodies too, in one run among the soldiers
    int max_soldiers, soldier_count;
    int soldiers_owed;          // to camps that have not appeared yet
    int first_free;             // no soldier's place before this one is free
    int max_squads, camp_count; // camp n has the squad max_squads + n
    int *squad_numbers;         // of those that are here, in order
    int squad_count;
    uint32_t teams;     // a bit for each side that has had a squad here
    Sides player_sides; // the same, but for camps
    int first_levy;     // the number of the first camp that is not the map's own
    Squad *absent;      // stands for every squad that is not here
} Roll;

// Where they were when everyone last moved, by body index (grids.c).
typedef struct Grids {
    PointGrid soldiers, targets;
    PointGrid sides[2];           // who stand, of the players' team and the rest, if there are both
    int newcomers[MAX_NEWCOMERS]; // soldiers who are not in them yet
    int newcomer_count;
    Age last_surprise; // when a soldier last came to stand somewhere without walking there
} Grids;

// Only grenades.c writes these.
struct Grenade {
    bool is_live; // otherwise its place is free
    bool is_paid;
    uint16_t generation;
    Sides seen_by;
    int gear, squad, team;
    EntityId by;
    bool is_by_a_player; // and no guest
    Vec2 from, to, at;
    Age thrown, lands, goes_off;
    Age clears; // zero until it has become a cloud

    // A charge is on the face of what it opens, whose middle is `from`. charges.c fires it.
    bool is_armed;
    int code;
    Age ordered;
};

struct Grenades {
    struct Grenade all[MAX_MAP_GRENADES];
    int top;        // none from here on is live
    int explosives; // how many that are live can hurt
};

// outbox.c
typedef struct Outbox {
    Event *events;
    Request *requests;
    int event_count, event_capacity, request_count, request_capacity;
    int order_room;
    MapUpdate *updates;
    int update_count, update_capacity;
} Outbox;

// step.c
typedef struct Clock {
    Tick tick;
    bool has_begun;
    int orders; // given in this tick
} Clock;

// What each side last saw of each object: its state or, of a door, its lock (usage.c).
typedef struct LastSeen {
    uint64_t
        digest; // of all that bears on that, when it was last worked out; zero to tell everyone
    int spread; // how often a side has found out late
    bool are_secrets;
} LastSeen;

// What an object's properties say that it is (traits.c).
typedef struct Traits {
    int team, side; // both NOBODY for none
    int hp, weapon, use_ticks;
    Vec2 facing;
    float sight, field_of_view, light;
    Use use;
    bool is_hidden, is_lit;
} Traits;

// All that the indexes of objects take from one.
typedef struct Listing {
    Vec2 at;
    EntityId id;
    FamilyId family;
    float reach, light;
    Sides owner;
    bool is_usable, is_notable;
} Listing;

// What play adds to a LevelObject. Only the files of objects/ write it.
typedef struct LiveObject {
    Traits traits;
    Listing listing;   // when they were last filled
    ObjectView view;   // as one who saw it now would know it
    ObjectView *known; // by side; NULL until they could differ
    Sides unaware;
    uint8_t known_state[MAX_TEAMS];
    LevelObject *drawn; // as the map has it, once it has changed
    uint16_t generation;
    bool is_made;                          // in play
    bool is_barred;                        // by a script
    bool is_taken;                         // it is a pickup, and that waits for the disk
    bool is_unsaved, is_awake, is_carried; // it is in that list
    bool sees_enemy;
    int body;    // while it is awake and can be hurt; otherwise NOBODY
    int dropper; // one more than the number of the camp that has dropped it, or zero
    bool is_key; // so that camp's flag waits for it to be picked up
    Age ready;   // to fire, to be picked up, or for its number to be used again
} LiveObject;

typedef struct IndexList {
    int *all;
    int count, capacity;
} IndexList;

static inline void list_add(IndexList *list, int index) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        RESIZE(list->all, list->count, list->capacity);
    }
    list->all[list->count++] = index;
}

typedef struct Objects {
    LiveObject *all; // beside the level's
    int side_count;  // that players can be of
    PointGrid usable;
    PointGrid notable; // those that can be hurt or watch, and wherever a side has one wrong
    PointGrid lamps;
    bool are_moved;      // since those three were filled
    uint32_t version;    // goes up when any object changes
    float longest_reach; // of any that is usable
    Sides owners;        // of any that can be hurt or watch
    int pickup_count;
    float longest_light;
    bool has_portals; // or has had
    IndexList awake, carried, gone, unsaved, darks;
    uint64_t digest; // of all their changes
    Flags keys;      // that have been given out
} Objects;

// A tile that is, or once was, not as the map has it (terrain.c).
typedef struct ChangedTile {
    int x, y;
    uint8_t drawn, known[MAX_TEAMS];
    Sides unaware;
    bool is_unseen, is_unsaved; // it is in that list
} ChangedTile;

typedef struct ShownLayer {
    char name[MAX_LABEL_BYTES + 1];
    bool is_shown;
} ShownLayer;

typedef struct Terrain {
    ChangedTile *tiles;
    int tile_count;
    int *places; // by tile of the map: one more than its place among those; NULL until there is one
    IndexList unseen, unsaved;
    ShownLayer *layers; // that a script has had a say in
    int layer_count;
} Terrain;

typedef enum EvidenceKind {
    EVIDENCE_BODY,
    EVIDENCE_DOOR,
    EVIDENCE_LAMP,
} EvidenceKind;

// Something amiss, that no hostile has noticed yet (evidence.c).
typedef struct Evidence {
    int kind;
    int subject; // the id of the soldier or the object
    Vec2 at;
} Evidence;

// alarm.c
typedef struct Alarm {
    AlarmStage stage;
    Age raised_until;
} Alarm;

// contacts.c
typedef struct GivenContact {
    Contact contact;
    int side;
    EntityId last_seen; // whom it is of, if anyone
    Age ends;
} GivenContact;

// What the AI may use up in a tick, and its scratch.
typedef struct Allowance {
    int solves;       // firing positions that may still be worked out
    int spots;        // searches for standing room that may still be made
    Age packed_until; // the floor round a spawn has just been found full
    Flood flood;
} Allowance;

struct Sim {
    const Ground *ground;
    Ground *own_ground; // the same, unless it is shared
    Tilemap map;        // with doors as they are now (doors.c); the ground's own, if there are none
    Nav navs[MAX_BODY_SIZES]; // the ground's, but on that map
    Level level;              // its objects, as they are now
    Rules rules;
    Armoury armoury;
    bool has_medics, has_modifiers, is_resumed;
    int most_pellets;
    float top_speed;                    // of any unit
    float least_cosines[MAX_UNIT_ROWS]; // of half of each one's field of view
    uint64_t seed;
    uint64_t drawn_digest; // of the map as its file has it
    const Flags *flags;    // or NULL
    Age age;
    Clock clock;

    // The first three share an index, which is one less than the slot in an id.
    Body *bodies;
    Soldier *soldiers;
    Route *routes;
    Squad **squads; // by number
    Roll roll;
    Grids grids;
    Outbox outbox;
    bool has_teams;
    uint8_t sides[MAX_SIDES];
    const char *team_names[MAX_TEAMS];
    int next_spawn;
    Age go_given[MAX_SIDES][GO_CODES + 1]; // orders.c
    uint32_t door_swings;                  // doors.c
    int cloud_count;                       // grenades.c
    Circle clouds[MAX_MAP_GRENADES];

    // Each of these is seen only by the file that it is named after.
    struct Bullets *bullets;
    struct Camps *camps;
    struct Blow *blows;
    struct Paths *paths;
    struct Queues *queues;
    struct Grenades *grenades;
    struct Doors *doors;
    Objects objects;
    Terrain terrain;
    Alarm alarm;
    int evidence_count, contact_count;
    Evidence evidence[MAX_EVIDENCE];
    GivenContact contacts[MAX_MAP_CONTACTS];
    uint32_t contacts_version;
    Age last_peek;
    bool has_burdens, has_labour;
    int locks_moved; // how often a script has locked, unlocked or changed an object
    LastSeen last_seen;
    struct Passage *passages[MAX_BODY_SIZES]; // traffic.c
    int passage_room[MAX_BODY_SIZES];
    Age *target_returns; // targets.c: when each dead one does
    Allowance allowance;
};

static inline EntityId body_id(const Sim *sim, int body) {
    uint32_t slot = (uint32_t)(sim->bodies[body].kind == KIND_OBJECT
                                   ? FIRST_OBJECT_SLOT + sim->soldiers[body].object
                                   : body + 1);
    return entity_id(slot, sim->bodies[body].generation);
}

// NOBODY if it has gone, or the id is no object's.
static inline int object_of_id(const Sim *sim, EntityId id) {
    int object = (int)entity_slot(id) - FIRST_OBJECT_SLOT;
    return object >= 0 && object < sim->level.object_count && sim->objects.all[object].view.id == id
               ? object
               : NOBODY;
}

// NOBODY for an id that is stale or was never given out.
static inline int body_of_id(const Sim *sim, EntityId id) {
    if (object_of_id(sim, id) != NOBODY) {
        return sim->objects.all[object_of_id(sim, id)].body;
    }
    int body = (int)entity_slot(id) - 1;
    bool exists = body >= 0 && body < sim->roll.body_top && sim->bodies[body].kind != KIND_NONE;
    return exists && body_id(sim, body) == id ? body : NOBODY;
}

// How it can be used just now.
static inline Use object_use(const Sim *sim, int object) {
    const LiveObject *live = &sim->objects.all[object];
    return !live->view.id || live->view.carrier ? USE_NONE : live->traits.use;
}

static inline bool body_is_alive(const Sim *sim, int body) {
    return body != NOBODY && sim->bodies[body].hp > 0;
}

static inline bool body_is_soldier(const Sim *sim, int body) {
    return body != NOBODY && sim->bodies[body].kind <= KIND_SOLDIER;
}

// Whether the first keeps its fire off the second. Hostiles do not, for a neutral.
static inline bool side_spares(const Sim *sim, int side, int other) {
    return side == other ||
           (other == NEUTRAL_TEAM && side != (sim->has_teams ? MAX_TEAMS - 1 : HOSTILE_TEAM));
}

static inline bool sides_are_enemies(int a, int b) {
    return a != b && a != NEUTRAL_TEAM && b != NEUTRAL_TEAM;
}

static inline const Unit *unit_of(const Sim *sim, int soldier) {
    return &sim->armoury.units[sim->bodies[soldier].unit];
}

static inline const Gear *weapon_of(const Sim *sim, int soldier) {
    return &sim->armoury.gear[unit_of(sim, soldier)->weapon];
}

static inline bool has_gun(const Sim *sim, int soldier) {
    return weapon_of(sim, soldier)->kind == GEAR_GUN;
}

// How near an enemy must be for the soldier to fight it. A blade joins in when the usual gun would.
static inline float fighting_range(const Sim *sim, int soldier) {
    return has_gun(sim, soldier) ? weapon_of(sim, soldier)->range : sim->rules.weapon_range;
}

// In the first, a shut door is a wall. Routes are planned in the second, where all are open.
static inline const Nav *nav_of(const Sim *sim, int soldier) {
    return &sim->navs[sim->bodies[soldier].size];
}

static inline const Nav *open_nav_of(const Sim *sim, int soldier) {
    return &sim->ground->navs[sim->bodies[soldier].size];
}

// For finding room round a point. If that is in a shut door, the door will be open by then.
static inline const Nav *nav_for_place(const Sim *sim, int soldier, Vec2 at) {
    bool is_in_door =
        sim->map.has_doors && collide_touches(&sim->map, at, sim->bodies[soldier].radius);
    return is_in_door ? open_nav_of(sim, soldier) : nav_of(sim, soldier);
}

static inline bool soldier_is_stunned(const Sim *sim, int soldier) {
    return sim->age < sim->soldiers[soldier].nerve.stunned_until;
}

static inline bool soldier_is_dead(const Sim *sim, int soldier) {
    return sim->rules.bleed_out > 0 && sim->bodies[soldier].hp == 0 &&
           sim->soldiers[soldier].bled_ticks >= ticks_from_seconds(sim->rules.bleed_out);
}

// Whether it could help a friend, heal or use something just now.
static inline bool soldier_has_its_hands_free(const Sim *sim, int soldier) {
    return sim->bodies[soldier].hp > 0 && !(sim->bodies[soldier].stance & STANCE_CARRYING) &&
           !soldier_is_stunned(sim, soldier) &&
           sim->age >= sim->soldiers[soldier].nerve.flinches_until;
}

// It takes more than one near miss.
static inline bool soldier_is_pinned(const Sim *sim, int soldier) {
    return sim->age + TICKS_PER_SECOND / 2 < sim->soldiers[soldier].nerve.pinned_until;
}

// Past walls, shut doors and smoke. Two who can touch each other can see each other.
static inline bool sight_is_clear(const Sim *sim, Vec2 from, Vec2 to) {
    for (int i = 0; i < sim->cloud_count && !vec2_within(from, to, SEEN_IN_SMOKE); i++) {
        float fraction;
        if (raycast_hits_cloud(&sim->map, from, to, sim->clouds[i], &fraction)) {
            return false;
        }
    }
    return raycast_clear(&sim->map, from, to);
}

// For going through the soldiers' places, free ones too, up to roll.body_top. Start from NOBODY.
static inline int soldier_after(const Sim *sim, int soldier) {
    for (soldier++; soldier < sim->roll.body_top && sim->bodies[soldier].kind > KIND_SOLDIER;) {
        soldier = sim->bodies[soldier].kind == KIND_TARGET
                      ? sim->roll.first_target + sim->roll.target_count
                      : soldier + 1;
    }
    return soldier;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `i` is a name that it declares
#define EACH_SOLDIER(sim, i) \
    for (int i = soldier_after(sim, NOBODY); i < (sim)->roll.body_top; i = soldier_after(sim, i))
// NOLINTEND(bugprone-macro-parentheses)

static inline bool squad_is_camp(const Sim *sim, int squad) {
    return squad >= sim->roll.max_squads;
}

static inline Squad *squad_of(const Sim *sim, int soldier) {
    return sim->squads[sim->soldiers[soldier].squad];
}

static inline int soldier_rank(const Sim *sim, int soldier) {
    int rank = 0;
    while (squad_of(sim, soldier)->soldiers[rank] != soldier) {
        rank++;
    }
    return rank;
}

static inline int squad_team(const Sim *sim, int squad) {
    return sim->bodies[sim->squads[squad]->soldiers[0]].team;
}

static inline const Inventory *squad_inventory(const Squad *squad) {
    static const Inventory NOTHING = {0};
    return squad->inventory ? squad->inventory : &NOTHING;
}

static inline int squad_carries(const Squad *squad, const char *item) {
    return inventory_count(squad_inventory(squad), item);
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
    return sim->roll.teams & teams_there & ~(1u << team) ? &sim->grids.sides[side] : NULL;
}

// The smallest grid that has everyone standing whom that side spares.
static inline const PointGrid *friends_grid(const Sim *sim, int team) {
    const PointGrid *own = &sim->grids.sides[team != PLAYERS_TEAM];
    bool lacks_neutrals = team == PLAYERS_TEAM && sim->roll.teams >> NEUTRAL_TEAM & 1;
    return own->count == 0 || lacks_neutrals ? &sim->grids.soldiers : own;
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

static inline Party task_party(const Sim *sim, const Task *task) {
    return party_of(sim->squads[task->squad], task->order.members);
}

static inline bool party_is_dazed(const Sim *sim, const Party *party) {
    bool is_dazed = false;
    for (int i = 0; i < party->count; i++) {
        is_dazed |= soldier_is_stunned(sim, party->soldiers[i]);
    }
    return is_dazed;
}

// Whether players of more than one side have been here.
static inline bool sim_has_rivals(const Sim *sim) {
    return sim->roll.player_sides & (sim->roll.player_sides - 1);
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

static inline Members squad_standing(const Sim *sim, const Squad *squad) {
    Members standing = 0;
    for (int i = 0; i < squad->count; i++) {
        standing |= (Members)body_is_alive(sim, squad->soldiers[i]) << i;
    }
    return standing;
}

// The first soldier still standing, or NOBODY.
static inline int squad_leader(const Sim *sim, const Squad *squad) {
    Members standing = squad_standing(sim, squad);
    return standing ? squad->soldiers[__builtin_ctz(standing)] : NOBODY;
}

// Whether the go-code that it waits for, if any, has been given since the order was.
static inline bool order_may_go(const Sim *sim, int squad, const Directive *order) {
    return !order->code || sim->go_given[squad_team(sim, squad)][order->code] >= order->given;
}

// Where the task's path should lead just now.
static inline Vec2 task_destination(const Sim *sim, const Task *task) {
    return task->quarry == NOBODY ? task->order.vector : sim->bodies[task->quarry].at;
}
