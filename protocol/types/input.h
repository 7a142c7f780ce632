// Whatever happens outside the simulation reaches it as an input of some tick.
// The numbers of the enum are part of the recording format.
#pragma once

#include "protocol/types/order.h"

typedef enum InputKind {
    INPUT_JOIN,    // `squad` comes, for the account `number`, to the map `name`; `amount` to watch
    INPUT_LEAVE,   // it goes, soldiers and all
    INPUT_ORDER,   // it is given `order`
    INPUT_SOLDIER, // after a join: it has one with the weapon `number`, `amount` wounds, at `at`
    INPUT_STANCE,  // likewise: it has the shape `number`, faces `at`; `amount` is who holds fire
    INPUT_HOME,    // likewise: it came onto its map at `at`
    INPUT_ITEM,    // likewise: its player has `amount` of the item `name`
    INPUT_LOADED,  // the map `number` is ready; if `amount` is not zero, it could not be made so
    INPUT_COMMITTED, // the oldest `number` claims are saved; if `amount` is not zero, they are not
    INPUT_FLAG,      // the flag `name` is set; if `amount` is not zero, it is cleared
    INPUT_KIND_COUNT,
} InputKind;

typedef struct Input {
    uint32_t kind; // an InputKind
    uint32_t squad;
    Order order;
    uint32_t number, amount;
    Vec2 at;
    const char *name; // not owned; NULL is the same as empty
} Input;
