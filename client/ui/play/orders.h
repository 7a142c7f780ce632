// What a click or a key asks of the squad.
#pragma once

#include "client/ui/ui.h"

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
