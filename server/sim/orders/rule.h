// What makes one kind of order differ from another. table.c has a rule for each kind.
#pragma once

#include "server/sim/state.h"

// What an order does to those that its soldiers already have.
typedef enum Precedence {
    PRECEDENCE_NONE,     // a setting, or the deed of a moment
    PRECEDENCE_ASIDE,    // nothing, unless it has to wait or to walk
    PRECEDENCE_REPLACES, // unless it is queued
} Precedence;

// Who must have come round from a flash before it can start.
typedef enum Needs {
    NEEDS_NOBODY,
    NEEDS_THE_LEADER, // of the squad
    NEEDS_THE_FIRST,  // of those whom it is for
    NEEDS_ANYONE,
} Needs;

struct OrderRule {
    // The last checks, when its turn has come. It says why not, and may narrow the order or change
    // its rule. NULL if there are none.
    bool (*check)(Sim *sim, int squad, Directive *order);
    void (*start)(Sim *sim, int squad, const Directive *order);
    void (*step)(Sim *sim, Task *task); // each tick, if `start` made a task

    Precedence precedence;
    Needs needs;
    bool holds_ground;
    bool clears_queue;     // as one that replaces does
    bool sees_to_its_code; // it does not wait in the queue for a go-code
    bool ends_at_point;    // all that it wants is to get there
    bool keeps_formation;
    bool picks_places; // soldiers go where they think best, and not where they were sent
    bool shuns_cover;
    bool takes_stairs; // to a point on another storey
    bool is_climb;     // it is that part of another order
    bool opens_fire;   // even for one who is being quiet, on an enemy who has not noticed
    bool lasts;        // until there is another order
    bool is_driven;    // by the player, moment by moment
    bool is_chasing;   // it was given for an enemy, and not a place
};

extern const OrderRule MOVE_RULE, ATTACK_MOVE_RULE, ATTACK_RULE, STEER_RULE, INTERACT_AT_RULE,
    THROW_RULE, BREACH_RULE, OPEN_RULE, PEEK_RULE, CARRY_RULE, WATCH_RULE, SUPPRESS_RULE;

const OrderRule *order_rule(OrderKind kind);
