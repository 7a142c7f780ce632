// What a player asks of a squad. The numbers of these enums are part of the protocol.
#pragma once

#include "common/base/vec2.h"
#include "protocol/types/limits.h"
#include "protocol/types/view.h"

typedef enum OrderKind {
    ORDER_MOVE,
    ORDER_ATTACK_MOVE,
    ORDER_ATTACK,
    ORDER_HOLD,
    ORDER_STOP,
    ORDER_FIRE,
    ORDER_FORMATION,
    ORDER_STEER,
    ORDER_FACE,
    ORDER_INTERACT,
    ORDER_INTERACT_AT,
    ORDER_CHOOSE,
    ORDER_USE,
    ORDER_THROW,
    ORDER_BREACH,
    ORDER_GO,
    ORDER_GIVE,
    ORDER_KIND_COUNT,
} OrderKind;

typedef enum FireMode {
    FIRE_FREE,
    FIRE_HOLD,
    FIRE_MODE_COUNT,
} FireMode;

typedef enum Shape {
    SHAPE_WEDGE,
    SHAPE_LINE,
    SHAPE_COLUMN,
    SHAPE_COUNT,
} Shape;

typedef struct Order {
    uint32_t kind;   // an OrderKind
    Vec2 vector;     // a point for the moves, attack and interact_at; a direction for steer, face
    uint32_t choice; // a FireMode for fire; a Shape for formation; an answer's number for choose
    bool queue;      // carry it out after the orders already given, not instead of them
    uint32_t soldier_count; // zero for the whole squad
    EntityId soldiers[MAX_SQUAD_SOLDIERS];
    char item[MAX_ITEM_BYTES + 1]; // for use, throw, breach and give
    Vec2 facing;      // for a move: the way to face at the end; zero for the way it went
    uint32_t code;    // the go-code that it waits for or, for go, gives; from 1, and zero for none
    uint32_t subject; // for attack, the enemy's id in place of a point; for give, a squad
    uint32_t count;   // for give
    uint32_t ref;     // the sender's own number for it, which a rejection repeats
} Order;

static inline bool order_kind_has_point(uint32_t kind) {
    return kind <= ORDER_ATTACK || kind == ORDER_INTERACT_AT || kind == ORDER_THROW ||
           kind == ORDER_BREACH;
}

// As JSON spells it.
const char *order_kind_name(uint32_t kind);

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
