// What a click or a key asks of the squad.
#pragma once

#include "client/ui/ui.h"

typedef struct Orders {
    Shape shape;
    Vec2 steering; // as last sent
    Micros steered_at;
    uint32_t code;      // that the next order will wait for, or zero
    uint32_t last_code; // that an order was given with
    uint32_t quiet;     // the places in the squad that have been told to be,
    Micros pace_known;  // which stands until the view shows it
} Orders;

// It is for the selected soldiers, and is queued while that key is held.
bool orders_send(Ui *ui, Order order);

// For the soldiers that it names, and with no sound.
bool orders_send_as_is(Ui *ui, const Order *order);

// Moves, attacks or uses, by what is at the point. `facing` may be zero.
void orders_at_point(Ui *ui, Vec2 point, Vec2 facing, bool fights);

// Once a frame, with zero to stand still.
void orders_steer(Ui *ui, Vec2 direction);

void orders_set_shape(Ui *ui, Shape shape);
void orders_toggle_fire(Ui *ui);
void orders_toggle_pace(Ui *ui);
bool orders_are_quiet(const Ui *ui); // all who are selected

// `number` is a place in the inventory.
void orders_use_stock(Ui *ui, int number);

// With the first thing held that heals.
void orders_heal(Ui *ui);
void orders_choose(Ui *ui, int answer);

// The go-code that the squad stands ready for, or else a friend in view, or else the last one used.
uint32_t orders_go_code(const Ui *ui);
