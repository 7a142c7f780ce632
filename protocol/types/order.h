// What a player asks of a squad. The numbers of these enums are part of the protocol.
#pragma once

#include "common/base/vec2.h"
#include "protocol/types/limits.h"
#include "protocol/types/view.h"

// X(constant, name, whether it is for a point on the map, the keys that its JSON must have, and
// those that it may). Add rows at the end. server/sim/orders says what each does.
#define ORDER_KINDS(X)                                        \
    X(ORDER_MOVE, "move", true, "to", "facing")               \
    X(ORDER_ATTACK_MOVE, "attack_move", true, "to", "facing") \
    X(ORDER_ATTACK, "attack", true, "at", "id")               \
    X(ORDER_HOLD, "hold", false, "", "")                      \
    X(ORDER_STOP, "stop", false, "", "")                      \
    X(ORDER_FIRE, "fire", false, "mode", "")                  \
    X(ORDER_FORMATION, "formation", false, "shape", "")       \
    X(ORDER_STEER, "steer", false, "dir", "")                 \
    X(ORDER_FACE, "face", false, "dir", "")                   \
    X(ORDER_INTERACT, "interact", false, "", "")              \
    X(ORDER_INTERACT_AT, "interact", true, "at", "")          \
    X(ORDER_CHOOSE, "choose", false, "option", "")            \
    X(ORDER_USE, "use", false, "item", "at")                  \
    X(ORDER_THROW, "throw", true, "at item", "")              \
    X(ORDER_BREACH, "breach", true, "at", "item")             \
    X(ORDER_GO, "go", false, "code", "")                      \
    X(ORDER_GIVE, "give", false, "to item", "count")          \
    X(ORDER_PEEK, "peek", true, "at", "")                     \
    X(ORDER_PLANT, "plant", true, "at item", "")              \
    X(ORDER_SMASH, "smash", true, "at", "")                   \
    X(ORDER_CARRY, "carry", false, "id", "")                  \
    X(ORDER_DROP, "drop", false, "", "")                      \
    X(ORDER_PACE, "pace", false, "mode", "")                  \
    X(ORDER_WATCH, "watch", true, "at", "arc")                \
    X(ORDER_SUPPRESS, "suppress", true, "at", "")             \
    X(ORDER_CLEAR, "clear", false, "", "")

typedef enum OrderKind {
#define X(constant, ...) constant,
    ORDER_KINDS(X)
#undef X
    ORDER_KIND_COUNT,
} OrderKind;

typedef struct OrderForm {
    const char *name;
    bool has_point;
    const char *needs, *takes;
} OrderForm;

// Any number is safe.
const OrderForm *order_form(uint32_t kind);

typedef enum FireMode {
    FIRE_FREE,
    FIRE_HOLD,
    FIRE_MODE_COUNT,
} FireMode;

typedef enum PaceMode {
    PACE_RUN,
    PACE_QUIET,
    PACE_MODE_COUNT,
} PaceMode;

enum {
    USUAL_ARC = 90
};

typedef enum Shape {
    SHAPE_WEDGE,
    SHAPE_LINE,
    SHAPE_COLUMN,
    SHAPE_COUNT,
} Shape;

typedef struct Order {
    uint32_t kind;   // an OrderKind
    Vec2 vector;     // a point for the moves, attack and interact_at; a direction for steer, face
    uint32_t choice; // the FireMode, PaceMode or Shape; an answer's number for choose
    bool queue;      // carry it out after the orders already given, not instead of them
    uint32_t soldier_count; // zero for the whole squad
    EntityId soldiers[MAX_SQUAD_SOLDIERS];
    char item[MAX_ITEM_BYTES + 1]; // for use, throw, breach, plant and give
    Vec2 facing;      // for a move: the way to face at the end; zero for the way it went
    uint32_t code;    // the go-code that it waits for or, for go, gives; from 1, and zero for none
    uint32_t subject; // for attack and carry, an id in place of a point; for give, a squad
    uint32_t count;   // for give; for watch, the degrees of the arc
    uint32_t ref;     // the sender's own number for it, which a rejection repeats
} Order;

// What one squad is doing, and then what it is to do. Its friends are told of it.
typedef struct SquadPlan {
    uint32_t squad;
    int count;
    Order orders[MAX_SQUAD_SOLDIERS + MAX_SQUAD_ORDERS];
} SquadPlan;

// Why an order was not carried out.
typedef enum Rejection {
    REJECTION_NONE,
    REJECTION_INVALID,
    REJECTION_NOT_YOURS,
    REJECTION_QUEUE_FULL,
    REJECTION_TOO_FAST,
    REJECTION_NO_ENEMY,
    REJECTION_COUNT,
} Rejection;

// Whether every field is in range. Whose soldiers they are is for the simulation to say.
bool order_is_valid(const Order *order);
const char *rejection_text(uint32_t rejection);
