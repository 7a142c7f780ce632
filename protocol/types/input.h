// Whatever happens outside the simulation reaches it as an input of some tick.
// The numbers of the enum are part of the recording format.
#pragma once

#include "protocol/types/order.h"

typedef enum InputKind {
    INPUT_JOIN,  // a default squad appears at a spawn
    INPUT_LEAVE, // it goes, soldiers and all
    INPUT_ORDER,
    INPUT_KIND_COUNT,
} InputKind;

typedef struct Input {
    uint32_t kind; // an InputKind
    uint32_t squad;
    Order order; // for INPUT_ORDER
} Input;
