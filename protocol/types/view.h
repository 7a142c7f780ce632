// What a player sees: entities, in whole numbers. The enums' numbers are part of the protocol.
#pragma once

#include "common/base/tick.h"
#include "common/base/vec2.h"
#include "protocol/types/limits.h"

// A slot number from 1, and above it a count of the times that the slot has been reused. Zero is
// none.
typedef uint32_t EntityId;
enum {
    ENTITY_SLOT_BITS = 20,
    MAX_ENTITY_SLOT = (1 << ENTITY_SLOT_BITS) - 1,
    MAX_GENERATION = 2047,
    FIRST_OBJECT_SLOT = 1 << 18, // and on, by the object's number
};

static inline EntityId entity_id(uint32_t slot, uint32_t generation) {
    return generation << ENTITY_SLOT_BITS | slot;
}

static inline uint32_t entity_slot(EntityId id) {
    return id & MAX_ENTITY_SLOT;
}

typedef enum EntityKind {
    KIND_NONE,
    KIND_SOLDIER,
    KIND_TARGET,
    KIND_GRENADE,
    KIND_CLOUD,
    KIND_OBJECT, // never in a snapshot
    KIND_COUNT,
} EntityKind;

// What its properties make of an object, as bits.
typedef enum ObjectMark {
    OBJECT_IS_COVER = 1,
    OBJECT_IS_USABLE = 2, // though its family is not
    OBJECT_HAS_GUN = 4,
    OBJECT_HAS_CHARGE = 8,
    OBJECT_IS_MADE = 16, // in play, and not drawn on the map
} ObjectMark;

// An object as someone knows it: all that can change. Zeroed is one that is not there.
typedef struct ObjectView {
    EntityId id;
    Vec2 at;
    float radius;         // zero unless it is solid
    uint32_t facing;      // as an entity's
    int32_t team;         // negative for none
    uint32_t hp, full_hp; // zero if it cannot be hurt
    EntityId carrier;
    float sight, field_of_view; // the first is zero unless it watches
    uint32_t marks;
    float light; // how far it shines, if it is a lamp
    bool is_lit;
} ObjectView;

typedef enum SoldierState {
    STATE_IDLE,
    STATE_MOVING,
    STATE_WAITING,     // for its turn at a passage
    STATE_YIELDING,    // making way for a friend
    STATE_POSITIONING, // going to a place to fight from
    STATE_FIGHTING,
    STATE_HOLDING,
    STATE_STUCK,
    STATE_DOWN,
    STATE_REVIVING, // down, with a friend standing by
    STATE_COUNT,
} SoldierState;

// Why a soldier who has an enemy is not attacking it.
typedef enum HoldReason {
    HOLD_NONE,
    HOLD_RANGE,
    HOLD_WALL,
    HOLD_FRIEND,
    HOLD_ORDERED,
    HOLD_DOOMED, // bullets already in flight will finish it
    HOLD_REASON_COUNT,
} HoldReason;

// What anyone who sees a soldier can tell of it, as bits.
typedef enum Mark {
    MARK_STUNNED = 1,
    MARK_PINNED = 2,    // by fire
    MARK_RELOADING = 4, // its magazine
    MARK_UNAWARE = 8,   // a hostile that has no enemy in sight or in mind
    MARK_GO_CODE = 16,  // this times the go-code that it stands ready for, from 1
    MARK_LEADER = 128,
} Mark;

// How it is going about things, likewise.
typedef enum Stance {
    STANCE_QUIET = 1,
    STANCE_CARRYING = 2,
    STANCE_CARRIED = 4,
    STANCE_PEEKING = 8,
    STANCE_WATCHING = 16, // or suppressing
    STANCE_IN_DARK = 32,
    STANCE_CALLING = 64, // the alarm
    STANCE_DEAD = 128,   // past reviving
} Stance;

// A rough place where there is, or has just been, an enemy who cannot be seen.
typedef enum ContactKind {
    CONTACT_SHOT,
    CONTACT_STEPS,
    CONTACT_VOICE,
    CONTACT_LAST_SEEN,
    CONTACT_KIND_COUNT,
} ContactKind;

#define CONTACT_CELL 2 // units a side; a noise is put at the centre of its own

typedef struct Contact {
    Vec2 at;
    uint32_t kind; // a ContactKind
} Contact;

typedef enum AlarmStage {
    ALARM_NONE, // the rules give the map no alarm
    ALARM_QUIET,
    ALARM_WARY,
    ALARM_CALLING,
    ALARM_RAISED,
    ALARM_STAGE_COUNT,
} AlarmStage;

// NULL for none. Any number is safe.
const char *alarm_stage_name(uint32_t stage);

// What a player knows of the enemy without seeing it.
typedef struct Contacts {
    uint32_t alarm; // an AlarmStage
    int count;
    Contact all[MAX_CONTACTS];
} Contacts;

#define POSITION_STEPS 64
#define HEIGHT_STEPS 50 // to a unit. A cloud rises to one unit, and sinks again as it clears

enum {
    MAX_POSITION = MAX_MAP_UNITS_A_SIDE * POSITION_STEPS
};

// Who is told of a field or an event.
typedef enum Privacy {
    PUBLIC,  // all who can see it
    PRIVATE, // only its squad's own player
} Privacy;

// X(type, name, largest value, Privacy). Whoever is not told of a field has zero there.
// The order is the wire's, so add rows at the end. A mask of the first seven fits one byte.
#define ENTITY_FIELDS(X)                                                                     \
    X(int32_t, x, MAX_POSITION, PUBLIC)                                                      \
    X(int32_t, y, MAX_POSITION, PUBLIC)                                                      \
    X(uint8_t, facing, 255, PUBLIC) /* 256ths of a turn, clockwise from +x */                \
    X(uint16_t, hp, 65535, PUBLIC)                                                           \
    X(uint8_t, state, 255, PRIVATE)   /* a SoldierState */                                   \
    X(uint8_t, holding, 255, PRIVATE) /* a HoldReason */                                     \
    X(uint8_t, jumps, 255, PUBLIC)    /* changes when it has moved without walking */        \
    X(uint8_t, kind, 255, PUBLIC)                                                            \
    X(uint8_t, team, 255, PUBLIC)                                                            \
    X(uint16_t, squad, 65535, PUBLIC)                                                        \
    X(uint16_t, generation, MAX_GENERATION, PUBLIC)                                          \
    X(uint8_t, height, 255, PUBLIC) /* of a grenade or a cloud, in HEIGHT_STEPS */           \
    X(uint8_t, sort, 255, PUBLIC)   /* a soldier's unit; the gear of a grenade or a cloud */ \
    X(uint8_t, marks, 255, PUBLIC)                                                           \
    X(uint8_t, rounds, 255, PRIVATE) /* in its magazine; with none, 1 if it is ready */      \
    X(uint8_t, stance, 255, PUBLIC)                                                          \
    X(uint8_t, suspicion, 255, PUBLIC)   /* hundredths of being sure, or of its call */      \
    X(uint16_t, bleeding, 65535, PUBLIC) /* the seconds that one who has fallen has left */

typedef struct __attribute__((packed, aligned(4))) ViewEntity {
    uint32_t slot;
    Tick tick; // when this was last known to be true
#define X(type, name, ...) type name;
    ENTITY_FIELDS(X)
#undef X
} ViewEntity;

// Entities in order of slot. Whoever makes a View owns its array.
typedef struct View {
    Tick tick;
    int count;
    ViewEntity *entities;
} View;

static inline int32_t position_to_steps(float coordinate) {
    return round_to_int(coordinate * POSITION_STEPS);
}

static inline Vec2 position_from_steps(int32_t x, int32_t y) {
    return vec2((float)x / POSITION_STEPS, (float)y / POSITION_STEPS);
}

static inline Vec2 view_entity_position(const ViewEntity *entity) {
    return position_from_steps(entity->x, entity->y);
}

static inline EntityId view_entity_id(const ViewEntity *entity) {
    return entity_id(entity->slot, entity->generation);
}

// From 1; zero if it stands ready for none.
static inline int view_entity_go_code(const ViewEntity *entity) {
    return int_min(entity->marks / MARK_GO_CODE % 8, GO_CODES);
}

// Whether `b` is `a` at another time, having got there on foot.
static inline bool view_entity_continues(const ViewEntity *a, const ViewEntity *b) {
    return a->generation == b->generation && a->jumps == b->jumps && a->kind == b->kind;
}

// For walking two views side by side: finds `slot` from `*cursor` on, and leaves the cursor there.
static inline const ViewEntity *view_seek(const View *view, int *cursor, uint32_t slot) {
    while (*cursor < view->count && view->entities[*cursor].slot < slot) {
        ++*cursor;
    }
    bool found = *cursor < view->count && view->entities[*cursor].slot == slot;
    return found ? &view->entities[*cursor] : NULL;
}

// NULL if it is not in view.
const ViewEntity *view_find(const View *view, EntityId id);

static inline bool view_entity_is_neutral(const ViewEntity *entity) {
    return entity->kind == KIND_SOLDIER && entity->team == NEUTRAL_TEAM;
}

// One that is carried is wherever its carrier is.
static inline Vec2 view_place_of(const View *view, const ObjectView *object) {
    const ViewEntity *carrier = object->carrier ? view_find(view, object->carrier) : NULL;
    return carrier ? view_entity_position(carrier) : object->at;
}

// Covers its slot and every field.
static inline uint32_t view_entity_hash(const ViewEntity *entity) {
    uint32_t hash = entity->slot;
#define X(type, name, ...) hash = hash * 16777619u ^ (uint32_t)entity->name;
    ENTITY_FIELDS(X)
#undef X
    return hash;
}

// The sum of its entities' hashes.
uint32_t view_checksum(const View *view);

// These give "unknown" for a value that is out of range.
const char *soldier_state_name(uint32_t state);
const char *hold_reason_name(uint32_t reason);

// What one of a player's soldiers means to do, for the debug overlay.
enum {
    MAX_PLAN_POINTS = 8
};
typedef struct SoldierPlan {
    EntityId id;
    EntityId foe; // whom its lane leads to, or none
    Vec2 slot;    // its place in the formation, its firing position or its post
    int point_count;
    Vec2 points[MAX_PLAN_POINTS]; // the next corners of its path
} SoldierPlan;
