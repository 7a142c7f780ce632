// What a click or a key asks of the squad.
#pragma once

#include "client/ui/ui.h"

typedef struct Orders {
    Shape shape;
    Vec2 steering; // as last sent
    Micros steered_at;
    uint32_t code;      // that the next order will wait for, or zero
    uint32_t last_code; // that an order was given with
} Orders;

// It is for the selected soldiers, and is queued while that key is held.
bool orders_send(Ui *ui, Order order);

// Moves, attacks or uses, by what is at the point. `facing` may be zero.
void orders_at_point(Ui *ui, Vec2 point, Vec2 facing, bool fights);

// Once a frame, with zero to stand still.
void orders_steer(Ui *ui, Vec2 direction);

void orders_set_shape(Ui *ui, Shape shape);
void orders_toggle_fire(Ui *ui);

// `number` is a place in the inventory.
void orders_use_stock(Ui *ui, int number);

// With the first thing held that heals.
void orders_heal(Ui *ui);
void orders_choose(Ui *ui, int answer);

// The go-code that the squad stands ready for, or else a friend in view, or else the last one used.
uint32_t orders_go_code(const Ui *ui);
