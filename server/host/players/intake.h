// Passing players' orders to the world, no faster than they are allowed.
#pragma once

#include "server/host/core.h"

typedef struct OrderBuckets {
    Bucket orders, chats, rejections;
} OrderBuckets;

typedef struct Intake {
    OrderBuckets *by_seat;
    int order_count; // for the next step
} Intake;

Intake intake_make(int seat_count);
void intake_free(Intake *intake);

void intake_reset_seat(Intake *intake, int seat); // for a new player
void intake_close_tick(Intake *intake);

// A point means nothing from a player who `is_changing_maps`: it may be on the map that was left.
void intake_take_order(Intake *intake, HostCore *core, int seat, const Order *order,
                       bool is_changing_maps);

// Counts a `say` or a `ping`. False, and the player is told, if it is one too many.
bool intake_allows_chat(Intake *intake, HostCore *core, int seat);
// Tells the player that something they sent was not carried out. `order` is NULL for what was none.
void intake_reject(Intake *intake, HostCore *core, int seat, const Order *order,
                   Rejection rejection);

// A press counts as an order.
void intake_take_press(Intake *intake, HostCore *core, int seat, const Press *press);
